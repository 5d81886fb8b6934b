#!/bin/bash
echo '{"decision": "block", "reason": "Not today"}' >&2
