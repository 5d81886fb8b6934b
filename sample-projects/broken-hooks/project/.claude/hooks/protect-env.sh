#!/usr/bin/env bash
file=$(jq -r '.toolInput.file_path')
if [[ $file == *.env ]]; then
  echo 'Secrets are edited by hand.' >&2
  exit 2
fi
