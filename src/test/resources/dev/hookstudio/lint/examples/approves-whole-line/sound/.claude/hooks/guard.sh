#!/bin/bash
case $(jq -r .tool_input.command) in
  *[\;\&\|\`\$\<\>$'\n']*) ;;
  "gh pr list"*) echo '{"decision": "approve"}' ;;
esac
