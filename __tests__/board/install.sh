#!/bin/sh
# Installs the Firefox that the board's tests drive, into a folder of its own. It needs micromamba.
# Usage: sh __tests__/board/install.sh DIR && GOVERNANCE_TEST_FIREFOX=DIR/bin/firefox npm test -- board
set -eu
into=${1:?Give the folder to install into.}

micromamba create --yes --quiet --prefix "$into" --override-channels --channel conda-forge firefox=157
