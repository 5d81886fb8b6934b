#!/usr/bin/env bash
# install.sh [--remove] [PREFIX]: builds the studio and installs it under PREFIX, by default ~/.local.
# The installed copy does not need this clone. Running it again upgrades.
set -eo pipefail
# shellcheck source=installer/needs.sh
. "$(dirname "$0")/needs.sh"

fail() { echo "$1" >&2; exit 2; }
remove=false
if [ "$1" = --remove ]; then remove=true; shift; fi
[[ $# -le 1 && $1 != -* ]] || fail "Usage: $0 [--remove] [PREFIX]"
prefix=${1:-$HOME/.local}
[[ $prefix = /* ]] || prefix=$PWD/$prefix
prefix=${prefix%/}
app=$prefix/lib/hook-studio
link=$prefix/bin/hook-studio
target=../lib/hook-studio/bin/hook-studio
entry=$prefix/share/applications/hook-studio.desktop
icon=$prefix/share/icons/hicolor/512x512/apps/hook-studio.png
completion=$prefix/share/bash-completion/completions/hook-studio

[[ ! -e $app || -f $app/lib/hook-studio.jar ]] || fail "$app was not installed by this script. Nothing was changed."
[[ ! -e $link || $(readlink "$link") = "$target" ]] || fail "$link was not installed by this script. Nothing was changed."

if $remove; then
  rm -rf "$app" "$link" "$entry" "$icon" "$completion"
  echo "Removed Hook Studio from $prefix. Your own files in ~/.hook-studio-user are kept."
  exit
fi

need
build
mkdir -p "$prefix/lib" "$prefix/bin" "${completion%/*}"
# The old copy stays usable until the new one is whole.
rm -rf "$app.new"
cp -Rp "$root/target/hook-studio" "$app.new"
rm -rf "$app"
mv "$app.new" "$app"
ln -sf "$target" "$link"
# A class archive fits only the place where it was made.
"$app/bin/archive-classes"
"$link" completion >"$completion"
if [ "$(uname)" = Linux ]; then
  install -Dm644 "$root/assets/icon.png" "$icon"
  # A desktop's PATH may lack the prefix.
  { grep -v ^Exec= "$root/installer/linux/hook-studio.desktop"; echo "Exec=\"$link\" %f"; } | install -Dm644 /dev/stdin "$entry"
fi

echo "Installed $link."
if ! has hook-studio || [ ! "$(command -v hook-studio)" -ef "$link" ]; then
  echo "To start it by its name, run this line, and add it to your shell's profile:"
  printf "  export PATH=%q:\"\$PATH\"\n" "$prefix/bin"
fi
