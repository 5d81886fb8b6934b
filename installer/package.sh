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
tools=${JAVA_HOME:+$JAVA_HOME/bin/}
version=$("$studio" --version | sed -n '1s/.* //p' | tr -d '\r')
out=target/installer
work=target/installer-work
rm -rf "$out" "$work"
mkdir -p "$out" "$work/input"
cp -Rp target/hook-studio/lib/. "$work/input"
rm -f "$work/input/classes.jsa"

"${tools}jlink" --output "$work/runtime" --strip-debug --no-header-files --no-man-pages \
  --add-modules java.base,java.desktop,java.logging,java.net.http,java.xml,jdk.crypto.ec,jdk.dynalink,jdk.unsupported,jdk.jfr
app=(--app-version "$version" --vendor "Hook Studio" --description "Edit, test and replay Claude Code hooks" --dest "$out"
  --input "$work/input" --main-jar hook-studio.jar --runtime-image "$work/runtime" --java-options -XX:+UseSerialGC)

# jpackage's own .deb names no GTK, and its menu entry fails to install where there is no desktop.
deb() {
  local tree=$work/deb arch
  arch=$(dpkg --print-architecture)
  mkdir -p "$tree"/{DEBIAN,opt,usr/bin}
  cp -Rp "$out/hook-studio" "$tree/opt"
  ln -s /opt/hook-studio/bin/hook-studio "$tree/usr/bin/hook-studio"
  install -Dm644 installer/linux/hook-studio.desktop "$tree/usr/share/applications/hook-studio.desktop"
  install -Dm644 assets/icon.png "$tree/usr/share/icons/hicolor/512x512/apps/hook-studio.png"
  "$studio" completion | install -Dm644 /dev/stdin "$tree/usr/share/bash-completion/completions/hook-studio"
  install -m755 installer/linux/{postinst,prerm} "$tree/DEBIAN"
  sed "s/@VERSION@/$version/; s/@ARCH@/$arch/; s/@SIZE@/$(du -sk "$tree" | cut -f1)/; s/@LIBC@/$(getconf GNU_LIBC_VERSION | cut -d' ' -f2)/" \
    installer/linux/control >"$tree/DEBIAN/control"
  chmod -R go+rX,go-w "$tree"
  dpkg-deb --root-owner-group -Zxz -z2 --build "$tree" "$out/hook-studio_${version}_$arch.deb"
}

case $(uname) in
  Linux)
    "${tools}jpackage" --type app-image --name hook-studio --icon assets/icon.png "${app[@]}"
    # The script sets the locale and the class archive, which jpackage's launcher cannot.
    install -m755 "$studio" "$out/hook-studio/bin/hook-studio"
    install -m755 target/hook-studio/bin/archive-classes "$out/hook-studio/bin"
    "$out/hook-studio/lib/runtime/bin/java" -Xshare:dump >/dev/null
    if has dpkg-deb; then deb; else echo "There is no dpkg-deb, so only the app image was built."; fi
    ;;
  Darwin)
    sips -s format icns assets/icon.png --out "$work/icon.icns"
    for type in app-image dmg; do
      "${tools}jpackage" --type $type --name "Hook Studio" --icon "$work/icon.icns" --mac-package-identifier dev.hookstudio "${app[@]}"
    done
    ;;
  *)
    printf 'win-console=true\n' >"$work/console.properties"
    app+=(--name "Hook Studio" --icon assets/icon.ico --add-launcher "hook-studio=$work/console.properties")
    "${tools}jpackage" --type app-image "${app[@]}"
    "${tools}jpackage" --type msi --win-menu --win-per-user-install "${app[@]}"
    ;;
esac
ls "$out"
