#!/usr/bin/env bash
# Appends each event to .claude/logs/audit.jsonl, which Hook Studio can replay.
# File contents and tool output are left out. Commands are kept, so the log is private and git ignores it.
set -eu
umask 077

logs="$CLAUDE_PROJECT_DIR/.claude/logs"
mkdir -p "$logs"
[ -e "$logs/.gitignore" ] || echo '*' >"$logs/.gitignore"

entry=$(jq -c '{timestamp: (now | todate)} + .
  | del(.tool_response, .tool_input.content, .tool_input.old_string, .tool_input.new_string)')
printf '%s\n' "$entry" >>"$logs/audit.jsonl"
