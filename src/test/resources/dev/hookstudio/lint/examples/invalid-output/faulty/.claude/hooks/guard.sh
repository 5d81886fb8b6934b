#!/bin/bash
echo '{"decision": "deny", "reason": "Not today"}'
