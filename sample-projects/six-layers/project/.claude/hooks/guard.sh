#!/usr/bin/env bash
# PreToolUse on Bash: stops commands that are hard to undo.
# It catches accidents, not someone who hides a command on purpose.
set -uo pipefail

block() {
  echo "$1" >&2
  exit 2 # Only exit 2 blocks. Any other failure would let the command through.
}

command -v jq >/dev/null || block "The command guard needs jq, which is not installed."

# One line, with single spaces and no quotes, so that the rules can stay short.
line=$(jq -r '.tool_input.command // "" | split("\\\n") | join(" ")' | tr -d "\"'" | tr -s '\n\t ' ';  ') ||
  block "The command guard could not read the event."

wrapper='sudo|env|nohup|time|xargs|then|do|else|(ba|z)?sh|-[^ ]+|[A-Za-z_0-9]+=[^ ]*'
start="(^|[;&|(\`{]) ?(($wrapper) )*([^ ;&|]*/)?"
args='( [^ ;&|]+)*'
end='( |[;&|)`]|$)'
git='git( -[Cc] [^ ]+| --[^ ]+)*'
precious='(/|~|\$\{?HOME\}?|\.|\.\.|\*|/(bin|boot|etc|home|usr|var|Users))/?\*?'

# deny PATTERN REASON: blocks if some command on the line begins with the pattern.
deny() {
  if [[ $line =~ $start($1)$end ]]; then block "$2"; fi
}

deny "rm$args (-[a-zA-Z]*[rR][a-zA-Z]*|--recursive)$args $precious" \
  "That would delete a whole project, home or system folder. Name what should go."
deny "$git push$args (--force|-[a-z]*f[a-z]*|\+[^ ]+)" \
  "Force pushes rewrite shared history. Use --force-with-lease on your own branch."
deny "$git reset$args --hard|$git clean$args (--force|-[a-zA-Z]*f[a-zA-Z]*)" \
  "That would throw away uncommitted work. Use git stash instead."
deny "(curl|wget)$args ?\| ?(sudo )?(ba|z)?sh" \
  "Do not pipe a download into a shell. Save it and read it first."
deny "chmod$args 0?777" \
  "Mode 777 lets everyone write. Grant only what is needed."
deny "mkfs[.a-z0-9]*|dd$args of=/dev/(sd|nvme|disk|mmcblk)[^ ]*" \
  "That would overwrite a disk."

# Silence leaves the usual permission check in place. Replying "allow" would skip it.
exit 0
