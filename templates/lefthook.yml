# Written by "governance init". lefthook skips a job that has no files, so each
# job names several that are there, so that no "exclude" is likely to match all.
pre-commit:
  commands:
    governance:
      files: printf '%s\n' .git .git/HEAD .github/governance/run GOVERNANCE.md
      run: sh .github/governance/run hook pre-commit {files}
pre-push:
  commands:
    governance:
      files: printf '%s\n' .git .git/HEAD .github/governance/run GOVERNANCE.md
      run: sh .github/governance/run hook pre-push '{1}' {files}
      use_stdin: true
