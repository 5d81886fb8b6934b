#!/bin/bash
prettier --write "$(jq -r .tool_input.file_path)"
