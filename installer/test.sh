#!/usr/bin/env bash
# Installs what is missing, then runs the formatter, Error Prone, NullAway and every test. It needs no display.
# With --quick it skips those checks, coverage and the slow tests. Other arguments go to Maven.
set -eo pipefail
# shellcheck source=installer/needs.sh
. "$(dirname "$0")/needs.sh"
need python3 nodejs npm procps
cd "$root"
if [ "$1" = --quick ]; then
  exec mvn -B --no-transfer-progress test -P '!checks' -DexcludedGroups=sandbox,window,conformance "${@:2}"
fi
# Maven would take classes from a build without the checks as up to date, and add to an earlier run's coverage.
rm -rf target/classes target/test-classes target/jacoco.exec
exec mvn -B --no-transfer-progress test "$@"
