# Sets the status "governance" for pull requests whose own run cannot write: those from forks, and on Enterprise Server
# those from Dependabot. It judges them again from the default branch, and runs none of their code.
name: Governance for forks

on:
  workflow_run:
    workflows: [Governance] # the "name" of the other workflow
    types: [completed]

permissions:
  contents: read
  pull-requests: write # the summary comment and the review
  statuses: write # the verdict
  actions: write # lets an approval rerun the run that failed for want of it

jobs:
  review:
    # The run for a review may not say that its pull request is from a fork, so every one of those is followed.
    if: |-
      github.event.workflow_run.event == 'pull_request_review' ||
      (github.event.workflow_run.event == 'pull_request' &&
      (github.event.workflow_run.head_repository.full_name != github.repository ||
      startsWith(github.event.workflow_run.head_branch, 'dependabot/')))
    # This is set on the job, so that a skipped run cannot take the place of one that waits.
    concurrency:
      group: governance-forks-${{ github.event.workflow_run.head_sha }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5 # the default branch. Never give it the pull request's ref: this job can write
        with:
          persist-credentials: false
      - if: ${{ !cancelled() }} # so that an earlier pass is taken back even if the checkout fails
        uses: ./
