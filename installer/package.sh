#!/usr/bin/env bash
# Builds a self-contained app image and this system's native package into target/installer.
set -eo pipefail
# shellcheck source=installer/needs.sh
. "$(dirname "$0")/needs.sh"
case $(uname) in
  Linux) need binutils ;;
  Darwin) need ;;
esac
build
cd "$root"
tools=$(jdk)/bin/
version=$("$studio" --version | sed -n '1s/.* //p' | tr -d '\r')
out=target/installer
work=target/installer-work
rm -rf "$out" "$work"
mkdir -p "$out" "$work/input"
cp -Rp target/hook-studio/lib/. "$work/input"
rm -f "$work/input/classes.jsa"
# The build unpacks tree-sitter for Linux on every processor. Elsewhere its jars hold what is needed.
find "$work/input/native" -type f ! -name "$(uname -m)-$(uname | tr L l)-*" -delete

"${tools}jlink" --output "$work/runtime" --strip-debug --no-header-files --no-man-pages \
  --add-modules java.base,java.desktop,java.logging,java.net.http,java.xml,jdk.crypto.ec,jdk.dynalink,jdk.httpserver,jdk.unsupported,jdk.jfr
app=(--app-version "$version" --vendor "Hook Studio" --description "Edit, test and replay Claude Code hooks" --dest "$out"
  --input "$work/input" --main-jar hook-studio.jar --runtime-image "$work/runtime"
  --java-options "-XX:+UseSerialGC --enable-native-access=ALL-UNNAMED -Dsun.misc.unsafe.memory.access=allow")

case $(uname) in
  Linux)
    "${tools}jpackage" --type app-image --name hook-studio --icon assets/icon.png "${app[@]}"
    # The script sets the locale and the class archive, which jpackage's launcher cannot.
    install -m755 target/hook-studio/bin/* "$out/hook-studio/bin"
    rm -f "$out/hook-studio/lib/libapplauncher.so"
    "$out/hook-studio/lib/runtime/bin/java" -Xshare:dump >/dev/null
    if has dpkg-deb; then
      installer/linux/deb.sh "$out/hook-studio" "$version" "$work/deb" "$out"
    else
      echo "There is no dpkg-deb, so only the app image was built."
    fi
    ;;
  Darwin)
    sips -s format icns assets/icon.png --out "$work/icon.icns"
    for type in app-image dmg; do
      "${tools}jpackage" --type $type --name "Hook Studio" --icon "$work/icon.icns" --mac-package-identifier dev.hookstudio "${app[@]}"
    done
    ;;
  *)
    printf 'win-console=true\nwin-menu=false\n' >"$work/console.properties"
    app+=(--name "Hook Studio" --icon assets/icon.ico --add-launcher "hook-studio=$work/console.properties")
    "${tools}jpackage" --type app-image "${app[@]}"
    "${tools}jpackage" --type msi --win-menu --win-per-user-install "${app[@]}"
    ;;
esac
ls "$out"
