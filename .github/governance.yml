# yaml-language-server: $schema=../schemas/policy.schema.json

# Users' files are checked against the schemas, and the release workflow publishes.
shared:
  - schemas
  - .github/workflows/release.yml

# Before you change a rule, try it on the history: node dist/governance.cjs replay --last 1000
rules:
  every-test-runs:
    forbid: { paths: __tests__/**/*.test.js, content: '^\s*(test|it|describe)\.(only|skip)\(' }
    fix: Remove ".only" or ".skip". A test that needs a program skips itself when its GOVERNANCE_TEST_ variable is not set.

  no-module-mocks:
    forbid: { paths: __tests__/**/*.js, content: '^\s*jest\.(mock|doMock|unstable_mockModule)\(' }
    fix: Pass the dependency in, or use a real temporary repository or the fake GitHub in __tests__/support.

  no-conflict-markers:
    forbid: { paths: ['**', '!__tests__'], content: '^(<{7}|>{7}) \S' }
    fix: Finish the merge. For a file in dist/, run "npm run bundle".

  lock-file-in-step:
    when: { paths: package.json, content: '^\s*"[^"]+": "[~^]\d' }
    require: { paths: package-lock.json }
    fix: Run "npm install", and commit package-lock.json.

  release-has-notes:
    when: { paths: package.json, content: '^\s*"version":' }
    require: { paths: CHANGELOG.md }
    fix: Write the version's section in CHANGELOG.md.

  released-stores-stay:
    forbid: { paths: __tests__/coordination/store-*.sql }
    unless: [{ added: __tests__/coordination/store-*.sql }, { approval: person }]
    message: This file is a database as a released version wrote it, and users still have such databases.
    fix: Leave it as it is, and add a migration that opens it.

  commits-give-a-reason:
    severity: warning
    require: { every_commit: '\S\n\s*\n\s*\S' }
    fix: Give each commit a body that says why, after an empty line.
