#!/usr/bin/env bash
# Stop: rings the terminal's bell.
jq -n '{terminalSequence: "\u0007"}'
