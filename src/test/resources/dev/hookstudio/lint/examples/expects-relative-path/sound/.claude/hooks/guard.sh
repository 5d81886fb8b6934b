#!/bin/bash
case $(jq -r .tool_input.file_path) in
  */migrations/*) echo Frozen >&2; exit 2 ;;
esac
