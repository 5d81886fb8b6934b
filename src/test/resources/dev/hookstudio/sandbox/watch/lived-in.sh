# For DifferenceTest: a home that has been in use, a package in a monorepo's worktree, and hooks that need them.
# Outside the sandbox every hook exits 2. $1 is the port of the test's own service.
port=$1 root=$PWD

put() { mkdir -p "$(dirname "$1")" && cat >"$1" && chmod +x "$1"; }
link() { mkdir -p "$(dirname "$1")" && ln -s "$2" "$1"; }

# hook NAME [CAUSE]: the script is on stdin, and its language in the name.
hook() {
  case $1 in *.sh) run=bash note='#' ;; *.py) run=python3 note='#' ;; *.js) run=node note=// ;; esac
  { echo "#!/usr/bin/env $run"; [ -z "$2" ] || echo "$note cause: $2"; cat; } | put "$root/worktree/web/hooks/$1"
}

put ~/.gitconfig <<<$'[user]\nname = a\nemail = a@example.com\n[rerere]\nenabled = true\n[alias]\nok = version\n[github]\ntoken = made-up'
put ~/.bashrc <<<'alias l=ls'
put ~/.config/git/ignore <<<'*.swp'
put ~/.config/fence/list </dev/null
put ~/.ssh/config </dev/null
put ~/.npmrc <<<$'fund=false\nregistry=https://registry.example.com/\nupdate-notifier=false'
put ~/.fence/refused <<<--force
put ~/.fence/log </dev/null
put ~/.cargo/credentials.toml <<<'token = "made up"'
put ~/.claude/.credentials.json <<<'{"token": "made up"}'
put ~/.claude/refused <<<--force

cd project
put web/package.json <<<'{"scripts": {"guard": "exit 2"}}'
put rules/refused <<<--force
git init -q -b main && git add -A && git commit -qm first && git worktree add -q -b fix ../worktree
put .env <<<'LEVEL=high'
cd ..

# The repository
put worktree/node_modules/hoisted/index.js <<<'exports.code = 2'
hook hoisted-module.js <<<'process.exit(require("hoisted").code)'
! command -v npm >/dev/null || hook npm-script.sh <<<'npm run -s guard'
hook branch.sh <<<'git branch --show-current && git log --format=%s && git status --short -uno && exit 2'
hook commit.sh <<<'cd "$(mktemp -d -p ~)" && git init -q && git commit -q --allow-empty -m a && git log --format=%ae && exit 2'
hook ignored-everywhere.sh <<<'git check-ignore a.swp && exit 2'
hook repository-root.py <<'END'
import pathlib, subprocess, sys
top = subprocess.check_output(["git", "rev-parse", "--show-toplevel"], text=True).strip()
sys.exit(2 if pathlib.Path(top, "rules/refused").read_text().strip() in sys.stdin.read() else 0)
END
hook main-checkout.sh <<<'cat "$(git rev-parse --git-common-dir)/../.env" && exit 2'

# Caches and installed packages
for cache in .cache/uv .cache/pip .npm/_cacache .local/share/pnpm .bun/install/cache .cargo/registry go/pkg/mod .m2/repository .gradle/caches; do
  put ~/$cache/warm <<<$cache
  hook "cache-${cache//\//-}.sh" <<<"cd ~/$cache && flock .lock cat warm && echo used >>warm && exit 2"
done
put "$(python3 -m site --user-site)/installed.py" <<<'CODE = 2'
hook user-site.py <<<'import installed; raise SystemExit(installed.CODE)'
put ~/.npm-global/lib/node_modules/global/index.js <<<'exports.code = 2'
hook global-module.js <<<'process.exit(require("global").code)'
put worktree/python/own.py <<<'CODE = 2'
hook python-path.py <<<'import own; raise SystemExit(own.CODE)'

# Programs
put ~/.local/share/pipx/venvs/piped/bin/piped <<<$'#!/bin/sh\nexit 2'
link ~/.local/bin/piped ../share/pipx/venvs/piped/bin/piped
hook pipx.sh <<<piped
put linuxbrew/Cellar/brewed/1/bin/brewed <<<$'#!/bin/sh\ncat "$(dirname "$0")/../opt/words/list" && exit 2'
put linuxbrew/Cellar/words/1/list <<<words
link linuxbrew/bin/brewed ../Cellar/brewed/1/bin/brewed
link linuxbrew/opt/words ../Cellar/words/1
hook homebrew.sh <<<brewed
put ~/tools/check <<<$'#!/bin/sh\nexit 2'
hook program-off-path.sh tools/check <<<'~/tools/check'

# Linked hooks
put ~/dotfiles/alone.sh <<<$'#!/bin/sh\nexit 2'
put ~/dotfiles/lib.sh <<<'refused() { grep -q -- --force; }'
put ~/dotfiles/guard.sh <<<$'#!/bin/bash\n. "$(dirname "$(readlink -f "$0")")/lib.sh"\nif refused; then exit 2; fi'
put ~/dotfiles/sibling.py <<<'CODE = 2'
put ~/dotfiles/guard.py <<<'import sibling; raise SystemExit(sibling.CODE)'
put ~/dotfiles/sibling.js <<<'exports.code = 2'
put ~/dotfiles/guard.js <<<'process.exit(require("./sibling").code)'
for name in alone.sh guard.sh guard.py guard.js; do link ~/.claude/hooks/$name ../../dotfiles/$name; done
hook linked.sh <<<'~/.claude/hooks/alone.sh'
hook linked-bash-sibling.sh lib.sh <<<'~/.claude/hooks/guard.sh'
hook linked-python-sibling.sh dotfiles <<<'python3 ~/.claude/hooks/guard.py'
hook linked-node-sibling.sh sibling.js <<<'node ~/.claude/hooks/guard.js'

# State in the home
hook own-list.sh <<<'! grep -qFf ~/.claude/refused || exit 2'
hook new-log.sh <<<'mkdir -p ~/.new && echo seen >>~/.new/log && cat "$(mktemp -p ~/.new)" && exit 2'
hook hidden-list.sh .fence <<<'[ -f ~/.fence/refused ] || exit 0; ! grep -qFf ~/.fence/refused || exit 2'
hook hidden-list.py .fence <<<'import os; raise SystemExit(2 if os.path.exists(os.path.expanduser("~/.fence/refused")) else 0)'
hook hidden-list.js .fence <<<'process.exit(require("fs").existsSync(require("os").homedir() + "/.fence/refused") ? 2 : 0)'
hook hidden-log.sh .fence <<<'echo seen >>~/.fence/log && exit 2'
hook hidden-after-mkdir.sh .fence <<<'mkdir -p ~/.fence; cd ~/.fence; ! grep -qsFf refused || exit 2'
hook hidden-glob.sh "$HOME" <<<'for list in ~/.fen*/refused; do [ "${list/\*}" != "$list" ] || exit 2; done'
hook hidden-glob.py .fence <<<'import pathlib; raise SystemExit(2 if list((pathlib.Path.home() / ".fence").glob("*")) else 0)'
hook credential.sh credentials.toml <<<'! grep -qs token ~/.cargo/credentials.toml || exit 2'
hook masked-credential.sh .credentials.json <<<'! grep -qs token ~/.claude/.credentials.json || exit 2'
hook dot-file-read-by-the-hook.sh .gitconfig <<<'! grep -qs example.com ~/.gitconfig || exit 2'

# The network
hook service.sh "$port" <<<"(exec 3<>/dev/tcp/127.0.0.1/$port) && exit 2"
hook service.py "$port" <<<"import socket; raise SystemExit(0 if socket.socket().connect_ex(('127.0.0.1', $port)) else 2)"
hook service.js "$port" <<<"require('net').connect($port, '127.0.0.1', () => process.exit(2)).on('error', () => {})"

# Variables
hook variable.sh FENCE_LEVEL <<<'[ -z "${FENCE_LEVEL:-}" ] || exit 2'
hook variable.py FENCE_LEVEL <<<'import os; raise SystemExit(2 if os.getenv("FENCE_LEVEL") else 0)'
hook variable.js FENCE_LEVEL <<<'const { FENCE_LEVEL } = process.env; process.exit(FENCE_LEVEL ? 2 : 0)'
hook locale.sh <<<'text=$(grep -o "你."); echo "${#text} $LANG ${LC_ALL:-}"; exit 2'

hook listed-variable.sh FENCE_LEVEL <<<'for name in STAGE FENCE_LEVEL; do [ -z "${!name}" ] || exit 2; done'
hook listed-variable.py FENCE_LEVEL <<<'import os; raise SystemExit(2 if any(os.getenv(n) for n in ["STAGE", "FENCE_LEVEL"]) else 0)'
hook prefixed-variable.js FENCE_LEVEL <<<'process.exit(Object.keys(process.env).some(n => n.startsWith("FENCE_")) ? 2 : 0)'
put worktree/web/names <<<FENCE_LEVEL
hook variable-from-a-file.sh FENCE_LEVEL <<<'read -r name <names; [ -z "${!name}" ] || exit 2'
hook every-variable.sh FENCE_LEVEL <<<'if env | grep -q "=strict"; then exit 2; fi'
hook absent-listed-variable.sh <<<'for name in STAGE ABSENT; do [ -z "${!name}" ] || exit 0; done; exit 2'
hook copied-environment.py <<<'import os, subprocess; subprocess.run("true", env=os.environ.copy()); raise SystemExit(2)'

# The user's git and npm settings
hook git-switch.sh <<<'git config rerere.enabled && exit 2'
hook git-name.sh <<<$'# Unlike git ok\ngit config user.name | wc -l; exit 2'
hook git-alias.sh .gitconfig <<<'git ok && exit 2'
hook git-token.py .gitconfig <<<'import subprocess; raise SystemExit(0 if subprocess.call(["git", "config", "github.token"]) else 2)'
if command -v npm >/dev/null; then
  hook npm-switch.sh <<<'npm config get fund && exit 2'
  hook npm-word.sh <<<'npm run -s guard || { echo No registry is needed; exit 2; }'
  hook npm-registry.sh .npmrc <<<'npm config get registry | grep example.com && exit 2'
fi

# Other processes, and their ports.
hook process-list.sh "other processes" <<<'grep -qsa "jav[a]" /proc/[0-9]*/comm && exit 2'
hook own-child.sh <<<'sleep 0 & wait; kill -0 $! 2>/dev/null || exit 2'
hook port-table.sh "listening ports" <<<"grep -qs :$(printf %04X "$port") /proc/net/tcp /proc/net/tcp6 && exit 2"
hook port-taken.js "port $port" <<<"require('net').createServer().on('error', () => process.exit(2)).listen($port, '127.0.0.1', () => process.exit(0))"

# Renaming
put worktree/web/logs/a.log </dev/null
hook move-folder.sh <<<'mv logs logs.1 && ls logs.1 && mv logs.1 logs && exit 2'

# Habits, and what is absent outside too
hook absent.sh <<<'[ -f ~/.absent/list ] || [ -n "${ABSENT:-}" ] || { whoami; date +%Z; exit 2; }'
hook absent-settings.py <<<'import pathlib; raise SystemExit(0 if pathlib.Path("~/.config/absent").expanduser().resolve().exists() else 2)'
hook usual-folder.sh <<<'[ -f "${XDG_CONFIG_HOME:-$HOME/.config}/absent" ] || exit 2'
hook listed-settings.sh .config <<<'[ "$(ls ~/.config | wc -l)" = 1 ] || exit 2'
hook node-options.js <<<'process.exit(Error.stackTraceLimit === 7 ? 2 : 0)'
hook plain.py <<<'import json, sys; print(json.load(sys.stdin)["tool_input"]["command"]); sys.exit(2)'
hook plain.js <<<'console.log(JSON.parse(require("fs").readFileSync(0)).tool_name); process.exitCode = 2'
