# Written by "governance init". These are scripts, because lefthook skips a
# command when it sees no changed file, or when "exclude" matches them all.
# cspell:ignore lefthook
pre-commit:
  scripts:
    governance:
      runner: sh
pre-push:
  scripts:
    governance:
      runner: sh
      args: >-
        '{1}'
      use_stdin: true
