#!/bin/bash
echo '{"decision": "block", "reason": "Not today"}'
