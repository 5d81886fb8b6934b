#!/bin/bash
tool=$(jq -r .tool_name)
line=$(jq -r .tool_input.command)
if [[ $tool == Bash && $line == *sudo* ]]; then echo No sudo >&2; exit 2; fi
