#!/usr/bin/env bash
# PreToolUse on Bash, inside the reviewer only: it looks, and leaves history alone.
set -u

block() {
  echo "$1" >&2
  exit 2
}

command -v jq >/dev/null || block "This guard needs jq, which is not installed."
line=$(jq -r '.tool_input.command // ""') || block "This guard could not read the event."

if grep -Eq -- 'git +(commit|push|merge|rebase)' <<<"$line"; then
  block "The reviewer does not change history. Report what you found."
fi
exit 0
