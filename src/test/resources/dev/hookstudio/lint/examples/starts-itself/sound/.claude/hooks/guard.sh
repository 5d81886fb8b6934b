#!/bin/bash
[ -n "$INNER" ] && exit 0
INNER=1 claude --print "Sum up" >>notes
