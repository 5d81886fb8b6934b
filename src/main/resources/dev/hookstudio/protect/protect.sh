#!/usr/bin/env bash
# PreToolUse: stops the commands, files and branches of the list that it is given. Needs bash 3.2 and jq 1.6.
# It catches accidents, not someone who hides a command on purpose.
#
# main.jq judges the call, with commands.jq, arguments.jq, paths.jq, branches.jq and programs.json.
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

stops=$(jq -j -L "$here" --arg file "$list" --rawfile list "$readable" --slurpfile programs "$here/programs.json" \
  -f "$here/main.jq") || block "The guard in $here could not read the call."
[[ -n $stops ]] || exit 0

is_on_branch() {
  local folder=$subject git line
  while [[ $folder == */* && ! -e $folder/.git ]]; do folder=${folder%/*}; done
  git=$folder/.git
  if [[ -f $git ]]; then # A worktree or a submodule says where its data is.
    read -r line <"$git"
    git=${line#gitdir: }
    [[ $git == /* || $git == ?:* ]] || git=$folder/$git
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
