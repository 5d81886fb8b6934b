#!/bin/bash
event=$(cat)
tool=$(jq -r .tool_name <<<"$event")
line=$(jq -r .tool_input.command <<<"$event")
if [[ $tool == Bash && $line == *sudo* ]]; then echo No sudo >&2; exit 2; fi
