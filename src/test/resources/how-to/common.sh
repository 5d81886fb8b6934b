# Sourced before each how-to's own script, which builds the example project in the current folder.

# guard MATCHER: makes the script on stdin the project's one hook.
guard() {
  mkdir -p .claude/hooks
  cat >.claude/hooks/guard.sh
  chmod +x .claude/hooks/guard.sh
  jq -n --arg matcher "$1" '{hooks: {PreToolUse: [{$matcher, hooks: [
    {type: "command", command: "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.sh"}]}]}}' >.claude/settings.json
}

# no_force_push MATCHER
no_force_push() {
  guard "$1" <<'END'
#!/bin/sh
if jq -r .tool_input.command | grep -q 'push --force'; then
  echo 'Force pushes go through review.' >&2
  exit 2
fi
END
}

# session: writes a transcript with a Bash call for each line of stdin. After a tab comes the error that it got.
session() {
  local folder=$HOME/.claude/projects/${PWD//[^A-Za-z0-9]/-}
  mkdir -p "$folder"
  jq -Rc --arg cwd "$PWD" '
    split("\t") as [$command, $error] | "call-\(input_line_number)" as $id
    | {$cwd, sessionId: "session", timestamp: "2026-03-01T10:42:07Z"}
    + ({type: "assistant", message: {content: [{type: "tool_use", $id, name: "Bash", input: {$command}}]}},
       {type: "user", message: {content: [
         {type: "tool_result", tool_use_id: $id, is_error: ($error != null), content: ($error // "")}]}})
  ' >"$folder/session.jsonl"
}

git init -q -b main
git config user.name test
git config user.email test@example.invalid
