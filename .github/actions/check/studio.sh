#!/usr/bin/env bash
# Gets the command line ready on a runner, without the window's packages and fonts.
#   prepare  installs what running takes, and prints the build's folder and the key to cache it by
#   build    builds it
set -eo pipefail
# shellcheck source=installer/needs.sh
. "$(dirname "$0")/../../../installer/needs.sh"
exec </dev/null

case $1 in
  prepare)
    need_only "${for_command_line[@]}"
    # An action comes without .git, and its ref may be a branch that moves. So its commit is known by its files.
    sources=$(cd "$root" && find . \( -name .git -o -path ./target \) -prune -o -type f -print0 |
      LC_ALL=C sort -z | xargs -0 shasum | shasum)
    echo "folder=$root/target/hook-studio"
    echo "sources=${sources%% *}"
    ;;
  build)
    need_only jdk maven
    build
    ;;
esac
