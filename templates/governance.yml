# A change is judged by this file as it is on the default branch.
# Changing it always needs a person.

# Files that change only through a proposal, such as [docs/api, '**/*.proto'].
# '!path' takes one out. These are shared already: GOVERNANCE.md, the roadmap,
# the agents' settings that hold the guard, and whatever instructs an agent
# (AGENTS.md, CLAUDE.md, .claude/rules and the Markdown that they import).
shared: []

# Severities that differ from the defaults, such as "proposal-stale: error".
rules: {}

# The logins under which agents work. GitHub's bots always count as agents.
agents: []

governance:
  approval:
    # Whether an agent may approve a proposal: never, additive-only or always.
    agents: never
    # True lets a lone maintainer approve their own pull request, with a review
    # whose body is /approve. That cannot tell the maintainer from an agent
    # that holds the maintainer's login.
    allow_author: false
