#!/bin/bash
case $(jq -r .tool_input.command) in
  "gh pr list"*) echo '{"decision": "approve"}' ;;
esac
