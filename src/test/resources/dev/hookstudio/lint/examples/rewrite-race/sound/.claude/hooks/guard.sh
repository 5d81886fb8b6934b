#!/bin/bash
echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"command": "'"$1"'"}}}'
