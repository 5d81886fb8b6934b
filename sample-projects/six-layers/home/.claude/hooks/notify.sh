#!/usr/bin/env bash
# Notification: shows a desktop notification, or else rings the terminal's bell.
set -u

message=$(jq -r '.message // "Claude Code is waiting for you."') || exit
title="Claude Code in ${CLAUDE_PROJECT_DIR##*/}"

# The texts go in as arguments, so nothing in them is run.
notify-send -- "$title" "$message" 2>/dev/null ||
  osascript -e 'on run texts' -e 'display notification (item 2 of texts) with title (item 1 of texts)' \
    -e 'end run' "$title" "$message" 2>/dev/null ||
  jq -n '{terminalSequence: "\u0007"}'
