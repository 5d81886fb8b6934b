#!/usr/bin/env bash
# PostToolUse on Write and Edit: tells Claude what the linter thinks of the file.
set -u

file=$(jq -r '.tool_input.file_path // ""') || exit
[[ -f $file && $file == "$CLAUDE_PROJECT_DIR"/* ]] || exit 0
cd "$CLAUDE_PROJECT_DIR" || exit
PATH="$PWD/node_modules/.bin:$PWD/.venv/bin:$PATH"

case "$file" in
  *.js | *.jsx | *.mjs | *.ts | *.tsx) linter=(eslint) ;;
  *.py) linter=(ruff check) ;;
  *.sh) linter=(bash -n) ;;
  */tsconfig*.json | */.vscode/*.json) exit 0 ;; # These may hold comments.
  *.json) linter=(jq empty) ;;
  *) exit 0 ;;
esac
command -v "${linter[0]}" >/dev/null || exit 0

# The edit has already happened, so exit 2 undoes nothing: it hands stderr to Claude.
if ! report=$("${linter[@]}" "$file" 2>&1); then
  echo "${linter[0]} found problems in ${file#"$PWD"/}:" >&2
  head -n 40 <<<"$report" >&2
  exit 2
fi
