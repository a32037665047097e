# Written by "governance init". lefthook skips a job that has no files, so each
# job names one that is always there, and that no "exclude" is likely to match.
pre-commit:
  commands:
    governance:
      files: printf '%s\n' .git .git/HEAD
      run: sh .github/governance/run hook pre-commit {files}
pre-push:
  commands:
    governance:
      files: printf '%s\n' .git .git/HEAD
      run: sh .github/governance/run hook pre-push '{1}' {files}
      use_stdin: true
