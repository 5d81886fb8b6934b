#!/bin/bash
jq --arg line "$1" '{hookSpecificOutput: {hookEventName: "PreToolUse", updatedInput: (.tool_input + {command: $line})}}'
