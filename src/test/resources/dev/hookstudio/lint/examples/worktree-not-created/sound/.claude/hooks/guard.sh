#!/bin/bash
date >>log
folder=$(mktemp -d)
git worktree add --detach "$folder" >&2
echo "$folder"
