#!/usr/bin/env bash
# PreToolUse on the file tools and Bash: keeps Claude out of files that hold secrets.
# They are the rows of file-protections.json. Checks that need code can go above the last line.
hooks=$(dirname "$0")
exec "$hooks/protect/protect.sh" "$hooks/file-protections.json"
