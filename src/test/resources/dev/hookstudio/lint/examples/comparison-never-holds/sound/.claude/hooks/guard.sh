#!/bin/bash
if [ "$(jq -r .tool_name)" = Bash ]; then echo No commands >&2; exit 2; fi
