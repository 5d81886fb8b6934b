# A few words to set a project up with.
set -e
git() { command git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false -c protocol.file.allow=always "$@"; }
commit() { git init -q -b main; git add -A; git commit -qm next; }

# put FILE: the text on stdin, executable.
put() { mkdir -p "$(dirname "$1")"; cat >"$1"; chmod +x "$1"; }

# settings JQ: edits the project's settings.
settings() { local text; text=$({ cat .claude/settings.json 2>/dev/null || echo '{}'; } | jq "$@"); put .claude/settings.json <<<"$text"; }

# hook COMMAND [EVENT] [MATCHER]: adds a handler.
hook() { settings --arg c "$1" --arg e "${2:-PreToolUse}" --arg m "${3:-}" '.hooks[$e] += [{matcher: $m, hooks: [{type: "command", command: $c}]}]'; }

# guard [EVENT] [MATCHER]: adds the bash script on stdin as a handler.
guard() { { echo '#!/bin/bash'; cat; } | put .claude/guard.sh; hook '"$CLAUDE_PROJECT_DIR"/.claude/guard.sh' "$@"; }
force_guard() { guard "$@" <<<'! grep -q -- --force || exit 2'; }
prompt_hook() { settings '.hooks.PreToolUse += [{hooks: [{type: "prompt", prompt: "Is it tidy?"}]}]'; }

# corpus COMMAND...: a corpus of these Bash calls.
corpus() {
  { echo '{"format":"hook-studio-corpus","version":1}'; for c; do jq -nc --arg c "$c" '{tool_name: "Bash", tool_input: {command: $c}}'; done; } |
    put .hook-studio/corpus.jsonl
}

# saved_case NAME EVENT_JSON: a case that expects a block.
saved_case() { jq -n --argjson e "$2" '{version: 1, event: $e, expect: {decision: "block"}}' | put ".hook-studio/cases/$1.json"; }

# entry JQ: edits the first PreToolUse handler.
entry() { settings ".hooks.PreToolUse[0].hooks[0] |= ($1)"; }

# package NAME VERSION: the project asks for it, and has it installed as the JavaScript on stdin.
package() {
  echo node_modules >.gitignore; put "node_modules/$1/index.js"
  jq -n --arg n "$1" --arg v "$2" '{packages: {"node_modules/\($n)": {version: $v}}}' >package-lock.json
}
