#!/usr/bin/env bash
# PreToolUse on Bash: stops commands that are hard to undo.
# They are the rows of command-protections.json. Checks that need code can go above the last line.
hooks=$(dirname "$0")
exec "$hooks/protect/protect.sh" "$hooks/command-protections.json"
