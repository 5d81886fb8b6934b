# Sourced by the other scripts: installs the system packages that are missing.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
studio=$root/target/hook-studio/bin/hook-studio

# The folder of a JDK 17 or later. JAVA_HOME is set to it for Maven alone, since hooks must see the user's own.
jdk() { "$root/src/main/scripts/find-java" javac; }
maven() { (cd "$root" && JAVA_HOME=$(jdk) mvn -B "$@"); }

has() { command -v "$1" >/dev/null 2>&1; }
has_library() { PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null | grep -F "$1" >/dev/null; }

present() {
  case $1 in
    jdk) jdk >/dev/null 2>&1 ;;
    maven) has mvn ;;
    bubblewrap) [ "$(uname)" != Linux ] || has bwrap ;;
    strace) [ "$(uname)" != Linux ] || has strace ;;
    perl) perl -MFcntl -MPOSIX -MSocket -e 1 2>/dev/null ;;
    gtk) [ "$(uname)" != Linux ] || { has_library libgtk-3.so && has_library libXtst.so; } ;;
    fonts) [ "$(uname)" != Linux ] || { [ -n "$(fc-list :lang=en 2>/dev/null)" ] && [ -n "$(fc-list :lang=zh 2>/dev/null)" ]; } ;;
    nodejs) has node ;;
    procps) has ps && has pgrep ;;
    xvfb) has Xvfb ;;
    imagemagick) has import ;;
    binutils) has objcopy ;;
    *) has "$1" ;;
  esac
}

package_of() {
  case $manager:$1 in
    apt-get:jdk) echo 'openjdk-21-jdk|openjdk-17-jdk|openjdk-25-jdk' ;; # default-jdk may be older
    apt-get:gtk) echo libgtk-3-0 libxtst6 ;;
    apt-get:fonts) echo fontconfig fonts-dejavu-core fonts-noto-cjk ;;
    dnf:jdk) echo java-latest-openjdk-devel ;;
    dnf:gtk) echo gtk3 libXtst ;;
    dnf:fonts) echo fontconfig dejavu-sans-fonts dejavu-sans-mono-fonts google-noto-sans-cjk-fonts ;;
    dnf:perl) echo perl-interpreter perl-Fcntl perl-POSIX perl-Socket ;;
    pacman:jdk) echo jdk-openjdk ;;
    pacman:gtk) echo gtk3 libxtst ;;
    pacman:fonts) echo fontconfig ttf-dejavu noto-fonts-cjk ;;
    dnf:procps | pacman:procps) echo procps-ng ;;
    dnf:xvfb) echo xorg-x11-server-Xvfb ;;
    dnf:imagemagick) echo ImageMagick ;;
    pacman:xvfb) echo xorg-server-xvfb ;;
    pacman:python3) echo python ;;
    brew:jdk) echo temurin ;;
    brew:nodejs) echo node ;;
    *) echo "$1" ;;
  esac
}

for_command_line=(bubblewrap strace perl jq git)

# need [MORE...]: what building and running take, the window included, and whatever else is named.
need() { need_only jdk maven "${for_command_line[@]}" gtk fonts "$@"; }

need_only() {
  local manager="" missing=() packages=() name answer as_root=()
  for name in "$@"; do present "$name" || missing+=("$name"); done
  [ ${#missing[@]} -gt 0 ] || return 0
  for name in brew pacman dnf apt-get; do if has "$name"; then manager=$name; fi; done
  if [ -z "$manager" ]; then
    echo "Hook Studio needs these, and does not know how to install them here: ${missing[*]} (a JDK must be 17 or later)." >&2
    exit 2
  fi
  # shellcheck disable=SC2207 # package names have no spaces
  for name in "${missing[@]}"; do packages+=($(package_of "$name")); done
  echo "Hook Studio needs to install with $manager: ${packages[*]}" >&2
  if [ -t 0 ]; then
    read -r -p "Go ahead? [Y/n] " answer
    case $answer in [Nn]*) exit 2 ;; esac
  fi
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  case $manager in
    apt-get)
      "${as_root[@]}" apt-get update -qq
      "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get satisfy -y -qq --no-install-recommends "${packages[@]}"
      ;;
    dnf) "${as_root[@]}" dnf install -y "${packages[@]}" ;;
    pacman) "${as_root[@]}" pacman -S --needed --noconfirm "${packages[@]}" ;;
    brew) brew install "${packages[@]}" ;;
  esac >&2
  jdk >/dev/null
}

# Builds unless the last build is newer than every source.
build() {
  local jar=$root/target/hook-studio.jar
  if [ ! -x "$studio" ] || [ ! -f "$jar" ] || [ -n "$(cd "$root" && find pom.xml src/main src/assembly installer/linux installer/licenses assets sample-projects -newer "$jar" -print -quit)" ]; then
    echo "Building Hook Studio..." >&2
    rm -rf "$jar" "$root/target/hook-studio"
    maven -q -DskipTests package >&2 </dev/null
  fi
}
