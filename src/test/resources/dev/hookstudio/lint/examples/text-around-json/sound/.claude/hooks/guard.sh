#!/bin/bash
echo Checking >&2
echo '{"decision": "block", "reason": "Not today"}'
