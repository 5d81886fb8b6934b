#!/usr/bin/env bash
# PreToolUse on Bash, inside db-reader only: blocks SQL that writes.
set -u

block() {
  echo "$1" >&2
  exit 2
}

command -v jq >/dev/null || block "The SQL guard needs jq, which is not installed."
line=$(jq -r '.tool_input.command // ""') || block "The SQL guard could not read the event."

if grep -Eiqw 'insert|update|delete|drop|alter|create|truncate' <<<"$line"; then
  block "db-reader may only read. Report the change that is needed instead of making it."
fi
exit 0
