#!/usr/bin/env bash
# Prints the total of the cart on stdin.
jq 'map(.price) | add // 0'
