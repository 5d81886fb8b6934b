#!/usr/bin/env bash
# Stop: sends Claude back to work while the tests fail.
set -u

again=$(jq -r '.stop_hook_active') || exit
# Claude has been sent back once already. Blocking again could go round in circles.
if [ "$again" = true ]; then exit 0; fi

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
  tail -n 40 <<<"$output" | jq -Rs '{decision: "block", reason: ("The tests fail. Fix them before you finish.\n" + .)}'
fi
