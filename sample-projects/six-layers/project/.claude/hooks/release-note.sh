#!/usr/bin/env bash
# PreToolUse, once the release skill has been invoked: reminds Claude of the changelog.
jq -n '{hookSpecificOutput: {hookEventName: "PreToolUse", additionalContext: "A release needs an entry in CHANGELOG.md."}}'
