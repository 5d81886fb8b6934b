#!/bin/bash
jq '{hookSpecificOutput: {hookEventName: "PreToolUse", updatedInput: ({command: "ls"})}}'
