#!/bin/sh
# Installs the coding agents that these tests run, and what they need, into a folder of their own. It needs micromamba.
# Usage: sh __tests__/clients/install.sh DIR && GOVERNANCE_TEST_CLIENTS=DIR npm test -- clients
set -eu
into=${1:?Give the folder to install into.}

# Codex runs commands in bubblewrap.
micromamba create --yes --quiet --prefix "$into/node24" --override-channels --channel conda-forge nodejs=24 bubblewrap
PATH="$into/node24/bin:$PATH" npm install --prefix "$into/clients" --no-audit --no-fund \
  @anthropic-ai/claude-code@2.1.358 \
  @openai/codex@0.177.4 \
  @google/gemini-cli@0.72.0 \
  @github/copilot@1.0.102 \
  opencode-ai@1.19.5
