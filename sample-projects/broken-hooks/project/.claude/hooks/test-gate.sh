#!/usr/bin/env bash
if [[ ! -s "$CLAUDE_PROJECT_DIR/CHANGELOG.md" ]]; then
  echo 'Write the changelog first.' >&2
  exit 2
fi
