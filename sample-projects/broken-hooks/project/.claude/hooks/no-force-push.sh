#!/usr/bin/env bash
command=$(jq -r '.tool_input.command')
if [[ $command == *'push --force'* ]]; then
  echo 'Blocked: force pushes go through review.' >&2
  exit 1
fi
