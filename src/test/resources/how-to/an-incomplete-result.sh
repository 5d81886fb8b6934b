echo 'push --force' >~/blocklist
guard Bash <<'END'
#!/bin/sh
if jq -r .tool_input.command | grep -qFf ~/blocklist; then
  echo 'That is on the blocklist.' >&2
  exit 2
fi
END
echo '{"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "git push --force"}}' >event.json
