mkdir .claude
jq -n '{permissions: {allow: ["Bash(make *)", "Bash(make build)", "Bash(done)"]}}' >.claude/settings.local.json
session <<'END'
npm run lint
make build
npm run lint -- --fix
npm run lint
END
