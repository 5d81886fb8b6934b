#!/usr/bin/env bash
# Prints the table of docs/performance.md. Arguments choose parts: replay compare table match why handlers reuse run window stall.
# ROUNDS and EVENTS make a longer, steadier run.
set -eo pipefail
# shellcheck source=installer/needs.sh
. "$(dirname "$0")/needs.sh"
need xvfb xauth xdotool
build
cd "$root"
maven -q -DskipTests test-compile >&2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
[ $# -gt 0 ] || set -- replay compare table match why handlers reuse run window stall
printf '| Work | Studio | Baseline | Ratio |\n|---|---|---|---|\n'
# A JVM for each part: the AWT that watches the screen and JavaFX cannot share one GTK.
for part; do
  xvfb-run -a -s "-screen 0 1280x800x24" "$(jdk)/bin/java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
    -Drounds="${ROUNDS:-3}" -Devents="${EVENTS:-1000}" \
    -cp "target/test-classes:target/hook-studio/lib/hook-studio.jar" dev.hookstudio.benchmark.Benchmark "$studio" "$scratch" "$part"
done
