#!/usr/bin/env bash
# PreToolUse on npm install: a personal habit, so it asks and does not block.
jq -n '{hookSpecificOutput: {
  hookEventName: "PreToolUse",
  permissionDecision: "ask",
  permissionDecisionReason: "You usually install with pnpm."
}}'
