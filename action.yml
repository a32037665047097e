name: Governance reviewer
description: Checks GOVERNANCE.md, proposals, shared files and approvals, and reviews the pull request.
branding:
  icon: shield
  color: green
inputs:
  github-token:
    description: Reads pull requests and reviews, and writes the status and comments. Roles held by teams need a token that can read them.
    default: ${{ github.token }}
  comment:
    description: Whether to keep a summary comment and post a review.
    default: 'true'
  action:
    description: What this job is about to do, as named in approval.required_for. Such as merge, deploy or release.
    default: merge
  collision-seconds:
    description: How long to look for collisions with other pull requests, once the verdict is set.
    default: '60'
outputs:
  verdict:
    description: pass or fail.
  errors:
    description: The number of errors.
  warnings:
    description: The number of warnings.
  report-path:
    description: The path of the whole report, as JSON.
runs:
  using: node24
  main: dist/action/index.cjs
