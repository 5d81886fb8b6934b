#!/usr/bin/env bash
# Installs what is missing, builds if needed, and starts the studio with the given arguments.
set -eo pipefail
# shellcheck source=installer/needs.sh
. "$(dirname "$0")/needs.sh"
need
build
exec "$studio" "$@"
