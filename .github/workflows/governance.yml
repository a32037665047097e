# This repository, checked by its own Action.
name: Governance

on:
  pull_request:
    # "edited" covers a change of base. A team's rules can also read the title, the body, the labels and the draft state.
    types: [opened, synchronize, reopened, edited, labeled, unlabeled, ready_for_review, converted_to_draft]
  pull_request_review:
    types: [submitted, edited, dismissed]
  merge_group:
  workflow_dispatch: # the whole review queue, in the job summary

permissions:
  contents: read
  pull-requests: write # the summary comment and the review
  statuses: write # the verdict
  actions: write # lets an approval rerun the run that failed for want of it

# One run at a time for each pull request, so that none posts beside another.
concurrency:
  group: governance-${{ github.event.pull_request.number || github.ref }}

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          # The Action fetches the pull request itself, so the build that judges it is the one that has landed.
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - uses: ./
