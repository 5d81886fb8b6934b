#!/bin/sh
event=$(cat)
printf '%s' "$event" | jq .cwd >>log
