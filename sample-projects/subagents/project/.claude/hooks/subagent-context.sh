#!/usr/bin/env bash
# SubagentStart: a subagent has not seen the conversation, so give it the house rules.
# Notes for one kind of subagent go in .claude/context/<its name>.md.
set -u

agent=$(jq -r '.agent_type // ""') || exit
notes="$CLAUDE_PROJECT_DIR/.claude/context/${agent##*/}.md"

{
  echo "Keep to your task. End with what you found or changed, and name the files."
  if [ -f "$notes" ]; then cat "$notes"; fi
} | jq -Rs '{hookSpecificOutput: {hookEventName: "SubagentStart", additionalContext: .}}'
