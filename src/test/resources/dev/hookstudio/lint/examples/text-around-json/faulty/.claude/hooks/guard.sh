#!/bin/bash
echo Checking
echo '{"decision": "block", "reason": "Not today"}'
