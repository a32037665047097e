shared:
  - docs/guidelines/**
governance:
  approval:
    agents: never
rules:
  no-debugging:
    forbid: { paths: src, content: 'console\.log\(' }
    fix: Remove the line.
