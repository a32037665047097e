# Add this beside governance.yml if forks or Dependabot open pull requests. Their runs cannot write, so this one judges
# the pull request again, from the default branch, and sets the status and the comments. It runs none of their code.
name: Governance for forks

on:
  workflow_run:
    workflows: [Governance]
    types: [completed]

permissions:
  contents: read
  pull-requests: write
  statuses: write
  actions: write

concurrency:
  group: governance-forks-${{ github.event.workflow_run.head_sha }}

jobs:
  review:
    if: >-
      startsWith(github.event.workflow_run.event, 'pull_request') &&
      (github.event.workflow_run.head_repository.full_name != github.repository ||
      startsWith(github.event.workflow_run.head_branch, 'dependabot/') ||
      github.event.workflow_run.event == 'pull_request_review')
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - if: ${{ !cancelled() }} # so that an earlier pass is taken back even if the checkout fails
        uses: OWNER/governance-reviewer@REF
