#!/bin/bash
jq -r .tool_input.file_path | xargs prettier --write
