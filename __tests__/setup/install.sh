#!/bin/sh
# Installs the hook managers, package managers and formatters that these tests run. It needs micromamba.
# Usage: sh __tests__/setup/install.sh DIR && GOVERNANCE_TEST_MANAGERS=DIR npm test -- setup
set -eu
into=${1:?Give the folder to install into.}

micromamba create --yes --quiet --prefix "$into/conda" --override-channels --channel conda-forge \
  pre-commit=4.7.0 pre-commit-hooks=5.0.0
# Without these variables the hook managers would set themselves up in the repository that this is started from.
CI=true SKIP_INSTALL_SIMPLE_GIT_HOOKS=1 npm install --prefix "$into" --no-audit --no-fund \
  lefthook@2.3.3 \
  @j178/prek@0.5.3 \
  simple-git-hooks@2.14.0 \
  pnpm@12.31.0 \
  @yarnpkg/cli-dist@4.19.0 \
  bun@1.5.0 \
  @biomejs/biome@2.6.12
