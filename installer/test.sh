#!/usr/bin/env bash
# Installs what is missing, then runs the formatter, Error Prone, NullAway and every test. It needs no display.
# With --quick it skips those checks, coverage and the slow tests. Other arguments go to Maven.
# With --client it installs the pinned Claude Code into target/client, and runs only the tests that ask it.
set -eo pipefail
# shellcheck source=installer/needs.sh
. "$(dirname "$0")/needs.sh"
need python3 nodejs npm procps
cd "$root"
if [ "$1" = --quick ]; then
  maven --no-transfer-progress test -P '!checks' -DexcludedGroups=sandbox,window,conformance "${@:2}"
  exit
fi
if [ "$1" = --client ]; then
  release=${CLIENT_RELEASE:-2.1.358}
  npm install --ignore-scripts --no-audit --no-fund --prefix target/client "@anthropic-ai/claude-code@$release"
  # Without its install script, the package leaves the program in the one for this platform.
  programs=("$root"/target/client/node_modules/@anthropic-ai/claude-code-linux-*/claude)
  maven --no-transfer-progress test -P '!checks' -Dtest='RealClientTest' \
    "-Dclient.program=${programs[0]}" "-Dclient.release=$release" "${@:2}"
  exit
fi
# Maven would take classes from a build without the checks as up to date, and add to an earlier run's coverage.
rm -rf target/classes target/test-classes target/jacoco.exec
maven --no-transfer-progress test "$@"
