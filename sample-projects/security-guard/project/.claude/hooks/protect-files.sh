#!/usr/bin/env bash
# PreToolUse on the file tools: keeps Claude out of files that hold secrets.
# It does not see what a Bash command reads; a "deny" permission rule helps there.
set -u

block() {
  echo "$1" >&2
  exit 2
}

command -v jq >/dev/null || block "The file guard needs jq, which is not installed."
file=$(jq -r '.tool_input | .file_path // .notebook_path // .path // ""') ||
  block "The file guard could not read the event."

# The folders above the project do not count, whatever they are called.
project="$CLAUDE_PROJECT_DIR"
is_secret() {
  case "/${1#"$project"/}" in
    */.env.example | */.env.sample | */.env.template | *.pub) return 1 ;;
    */.env | */.env.* | */.netrc | */.npmrc | */.pypirc | */credentials.json) return 0 ;;
    *.pem | *.key | *.p12 | *.pfx | */id_rsa | */id_ecdsa | */id_ed25519) return 0 ;;
    */.ssh | */.ssh/* | */.aws | */.aws/* | */.gnupg | */.gnupg/* | */secrets | */secrets/*) return 0 ;;
    *) return 1 ;;
  esac
}

# On macOS .ENV is .env, and anywhere a harmless name can be a link to a secret.
shopt -s nocasematch
target=$(readlink -f -- "$file" 2>/dev/null)
if is_secret "$file" || is_secret "$target"; then
  block "${file##*/} may hold secrets, so it is off limits. Ask the user for what you need from it."
fi
exit 0
