#!/bin/bash
if grep -q sudo; then
  echo '{"decision": "block", "reason": "Not today"}'
  exit 0
fi
echo '{}'
