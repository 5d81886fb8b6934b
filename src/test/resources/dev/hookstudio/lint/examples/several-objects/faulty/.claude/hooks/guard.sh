#!/bin/bash
if grep -q sudo; then
  echo '{"decision": "block", "reason": "Not today"}'
fi
echo '{}'
