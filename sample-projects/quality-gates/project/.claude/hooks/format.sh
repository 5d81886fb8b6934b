#!/usr/bin/env bash
# PostToolUse on Write and Edit: lays out the shop's JSON files the way jq does.
set -u

file=$(jq -r '.tool_input.file_path // ""') || exit
[[ -f $file && $file == "$CLAUDE_PROJECT_DIR"/*.json ]] || exit 0

# A file that does not parse is the linter's business.
tidy=$(jq . "$file" 2>/dev/null) || exit 0
if [ "$tidy" != "$(cat "$file")" ]; then
  # Hooks run in parallel. A rename keeps the linter from seeing half a file.
  printf '%s\n' "$tidy" >"$file.tidy" && mv "$file.tidy" "$file"
  jq -n --arg text "${file##*/} was reformatted. Read it again before you edit it." \
    '{hookSpecificOutput: {hookEventName: "PostToolUse", additionalContext: $text}}'
fi
