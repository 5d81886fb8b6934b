#!/bin/sh
# Without a template, the mktemp of macOS ignores TMPDIR and goes to a folder that the sandbox protects.
flags= prefix=
while getopts :dqut: flag; do
  case $flag in
    d | q | u) flags="$flags -$flag" ;;
    t) prefix=$OPTARG ;;
    *) exec /usr/bin/mktemp "$@" ;;
  esac
done
shift $((OPTIND - 1))
if [ -n "$prefix" ] || [ $# = 0 ]; then set -- "${TMPDIR:-/tmp}/${prefix:-tmp}.XXXXXXXXXX" "$@"; fi
exec /usr/bin/mktemp $flags -- "$@"
