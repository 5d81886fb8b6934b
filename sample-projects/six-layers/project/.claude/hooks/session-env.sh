#!/usr/bin/env bash
# SessionStart: puts the project's own tools on PATH, and tells Claude where the work stands.
set -u
cd "$CLAUDE_PROJECT_DIR" || exit

# Claude Code reads CLAUDE_ENV_FILE before each Bash command. Append: other hooks write there too.
for tools in node_modules/.bin .venv/bin; do
  if [ -d "$tools" ] && [ -n "${CLAUDE_ENV_FILE:-}" ]; then
    echo "export PATH=$(printf %q "$PWD/$tools"):\"\$PATH\"" >>"$CLAUDE_ENV_FILE"
    echo "The tools in $tools are on PATH."
  fi
done

# On this event, plain output becomes context for Claude.
if branch=$(git branch --show-current 2>/dev/null); then
  echo "Branch: ${branch:-none}"
  git --no-optional-locks status --short | head -n 20
fi
exit 0
