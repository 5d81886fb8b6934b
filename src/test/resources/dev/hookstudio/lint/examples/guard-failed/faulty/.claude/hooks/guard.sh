#!/bin/bash
set -e
grep -q "rm -rf"
echo Not here >&2; exit 2
