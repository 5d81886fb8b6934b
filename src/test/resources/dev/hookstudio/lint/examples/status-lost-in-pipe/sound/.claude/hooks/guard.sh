#!/bin/bash
output=$(npm test 2>&1) || { tail -n 8 <<<"$output" >&2; exit 2; }
