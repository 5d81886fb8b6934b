#!/usr/bin/env bash
# PostToolUse on Write and Edit: formats the file, if a formatter for it is installed.
set -u

file=$(jq -r '.tool_input.file_path // ""') || exit
[[ -f $file && $file == "$CLAUDE_PROJECT_DIR"/* ]] || exit 0
cd "$CLAUDE_PROJECT_DIR" || exit
PATH="$PWD/node_modules/.bin:$PWD/.venv/bin:$PATH"

case "$file" in
  *.js | *.jsx | *.mjs | *.ts | *.tsx | *.css | *.json | *.md | *.yml | *.yaml) formatter=(prettier --write) ;;
  *.py) formatter=(ruff format) ;;
  *.go) formatter=(gofmt -w) ;;
  *.rs) formatter=(rustfmt) ;;
  *.sh) formatter=(shfmt -w) ;;
  *) exit 0 ;;
esac
command -v "${formatter[0]}" >/dev/null || exit 0

before=$(cksum <"$file")
# A file that does not parse yet is the linter's business.
"${formatter[@]}" "$file" >/dev/null 2>&1 || exit 0

# Claude's next edit would miss if it still had the old text in mind.
if [ "$(cksum <"$file")" != "$before" ]; then
  jq -n --arg text "${formatter[0]} reformatted ${file#"$PWD"/}. Read it again before you edit it." \
    '{hookSpecificOutput: {hookEventName: "PostToolUse", additionalContext: $text}}'
fi
