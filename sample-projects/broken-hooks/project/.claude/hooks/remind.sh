#!/usr/bin/env bash
echo '{"hookSpecificOutput": {"additionalContext": "Add new files to the changelog."}}'
