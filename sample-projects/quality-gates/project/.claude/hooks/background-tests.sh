#!/usr/bin/env bash
# PostToolUse, async: runs the tests while Claude goes on. Claude hears of a failure on a later turn.
set -u

file=$(jq -r '.tool_input.file_path // ""') || exit
case "$file" in *.md | *.txt) exit 0 ;; esac

cd "$CLAUDE_PROJECT_DIR" || exit
if [ -x test.sh ]; then tests=(./test.sh)
elif jq -e '.scripts.test' package.json >/dev/null 2>&1; then tests=(npm test --silent)
elif [ -f Cargo.toml ]; then tests=(cargo test --quiet)
elif [ -f go.mod ]; then tests=(go test ./...)
elif [ -f pom.xml ]; then tests=(mvn -q test)
elif [ -f pyproject.toml ]; then tests=(python3 -m pytest -q)
else exit 0
fi

if ! output=$("${tests[@]}" 2>&1); then
  tail -n 40 <<<"$output" | jq -Rs --arg intro "The tests fail since ${file##*/} was changed." \
    '{hookSpecificOutput: {hookEventName: "PostToolUse", additionalContext: ($intro + "\n" + .)}}'
fi
