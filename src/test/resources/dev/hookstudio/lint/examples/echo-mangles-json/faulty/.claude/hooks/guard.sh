#!/bin/sh
event=$(cat)
echo "$event" | jq .cwd >>log
