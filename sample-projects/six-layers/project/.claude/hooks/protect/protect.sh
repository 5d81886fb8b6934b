#!/usr/bin/env bash
# PreToolUse: stops the commands, files and branches of the list that it is given. Needs bash 3.2 and jq 1.6.
# It catches accidents, not someone who hides a command on purpose.
#
# main.jq judges the call, with the other .jq files and programs.json.
# jq cannot see the disk, so it prints what would stop the call on what condition, and this script tests that.
set -u

block() {
  printf '%s\n' "$1" >&2
  exit 2 # Only exit 2 blocks. Any other failure would let the call through.
}

command -v jq >/dev/null || block "The guard needs jq, which is not installed."

project=${CLAUDE_PROJECT_DIR:-$PWD}
script=${0//\\//}
here=${script%/*}
list=${1:-$here/../protections.json}
readable=$list
[[ -f $list && -r $list ]] || readable=/dev/null

# Sets $checkout to the top of the repository or worktree that holds a folder.
find_checkout() {
  checkout=$1
  while [[ $checkout == */* && ! -e $checkout/.git ]]; do checkout=${checkout%/*}; done
}

# Takes the modules to include and what to evaluate.
# Name each module before those that it includes. Otherwise jq 1.8 drops code that is still in use, and may hang.
ask_jq() {
  printf '%s' "$event" | CHECKOUT=$checkout jq -j -L "$here" --arg file "$list" --rawfile list "$readable" \
    --slurpfile programs "$here/programs.json" "$1 include \"arguments\"; include \"commands\"; $2"
}

event=$(cat)
checkout=''
[[ $PWD/ == "$project"/* ]] || find_checkout "$PWD" # Claude may work in a worktree beside the project.

# Nearly all of the time goes into compiling, and jq compiles only what is called. Most commands need no check at all.
calls=shell_calls
if [[ $event != *'"command"'* ]]; then
  calls=empty
  checks='check_paths(tool_touches)'
elif [[ $(<"$readable") == *'"reading"'* ]]; then # Any command may read a file, so asking first would save nothing.
  checks='check_commands, check_branches, check_paths(tool_touches, call_touches)'
else
  checks=$(ask_jq 'include "list";' needed_checks) || block "The guard in $here could not read the call."
  [[ -n $checks ]] || exit 0
fi
stops=$(ask_jq 'include "main"; include "list"; include "calls"; include "branches"; include "paths";' \
  "judge($calls; $checks)") || block "The guard in $here could not read the call."
[[ -n $stops ]] || exit 0

is_on_branch() {
  local git line
  find_checkout "$subject"
  git=$checkout/.git
  if [[ -f $git ]]; then # A worktree or a submodule says where its data is.
    read -r line <"$git"
    git=${line#gitdir: }
    [[ $git == /* || $git == ?:* ]] || git=$checkout/$git
  fi
  [[ -f $git/HEAD ]] || return 1
  read -r line <"$git/HEAD"
  [[ ${line#ref: refs/heads/} =~ $covered ]]
}

is_covered() {
  [[ $1 =~ $covered && ! $1 =~ $excepted ]]
}

# A harmless name in the project can be a link to a protected file, or lie below one.
leads_to_covered() {
  local link=$1 target
  until [[ $link == "$project"/* && -L $link ]]; do
    [[ $link == "$project"/* ]] || return 1
    link=${link%/*}
  done
  target=$(readlink -- "$link")
  [[ $target == /* ]] || target=${link%/*}/$target
  is_covered "$(cd -P -- "${target%/*}/" 2>/dev/null && pwd)/${target##*/}${1#"$link"}"
}

finds_covered() {
  local IFS='' file
  for file in ${subject//\[/[[]}; do # Unquoted, so that .en* finds .env.
    is_covered "$file" && [[ -e $file ]] && return 0
    leads_to_covered "$file" && return 0
  done
  return 1
}

holds() {
  shopt -s nocasematch # On macOS and Windows, .ENV is .env.
  case $condition in
    named) is_covered "$subject" || finds_covered ;;
    found) finds_covered ;;
    copied) [[ -d ${subject%/*} ]] && is_covered "$subject" ;;
    branch) shopt -u nocasematch && is_on_branch ;;
    *) true ;;
  esac
}

reasons=''
question=''
while IFS=$'\037' read -r -d $'\036' verdict reason condition subject covered excepted; do
  if [[ $verdict == ask ]]; then
    if [[ -z $question ]] && holds; then question=$reason; fi
  elif [[ $reasons != *"$reason"* ]] && holds; then
    reasons=${reasons:+$reasons$'\n'}$reason
  fi
done <<<"$stops" || block "The guard could not write a temporary file." # Before 5.1, bash needs one for <<<.

[[ -z $reasons ]] || block "$reasons"
if [[ -n $question ]]; then # jq has quoted it.
  printf '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask", "permissionDecisionReason": %s}}\n' "$question"
fi

# Silence leaves the usual permission check in place. Replying "allow" would skip it.
exit 0
