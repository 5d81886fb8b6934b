no_force_push Bash
session <<'END'
git status
git push --force	PreToolUse:Bash hook error: ["$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh]: Force pushes go through review.
END
