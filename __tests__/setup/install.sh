#!/bin/sh
# Installs the hook managers, package managers, formatters and linters that these tests run. It needs micromamba.
# Usage: sh __tests__/setup/install.sh DIR && GOVERNANCE_TEST_MANAGERS=DIR npm test -- setup
set -eu
into=${1:?Give the folder to install into.}

micromamba create --yes --quiet --prefix "$into/conda" --override-channels --channel conda-forge \
  pre-commit=4.7.0 pre-commit-hooks=5.0.0 codespell=2.4.1 typos=1.47.0
# Without these variables the hook managers would set themselves up in the repository that this is started from.
CI=true SKIP_INSTALL_SIMPLE_GIT_HOOKS=1 npm install --prefix "$into" --no-audit --no-fund \
  lefthook@2.3.3 \
  @j178/prek@0.5.3 \
  simple-git-hooks@2.14.0 \
  pnpm@12.31.0 \
  @yarnpkg/cli-dist@4.19.0 \
  bun@1.5.0 \
  @biomejs/biome@2.6.12 \
  cspell@9.8.0
# Older versions, whose commands have the same names.
npm install --prefix "$into/old" --ignore-scripts --no-audit --no-fund \
  lefthook@1.7.1 \
  husky@4.3.8 \
  husky-8@npm:husky@8.0.3 \
  yorkie@2.0.0
