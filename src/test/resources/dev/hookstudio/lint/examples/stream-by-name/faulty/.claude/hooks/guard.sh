#!/bin/bash
event=$(cat /dev/stdin)
if [[ $event == *sudo* ]]; then echo No sudo >&2; exit 2; fi
