#!/usr/bin/env bash
# Lints the project in the current folder, runs its cases, and compares it with where it left $BASE.
# Arguments go to every command. Exits 1 if a check found something, and 2 if one could not be made.
# shellcheck disable=SC2317,SC2329 # "check" calls the functions by name
# No "set -u": the bash 3.2 of macOS takes an empty array for an unset one.
studio=${HOOK_STUDIO:-hook-studio}
summary=${GITHUB_STEP_SUMMARY:-/dev/null}
base=${BASE:-}
running=()
while IFS= read -r option; do [ -z "$option" ] || running+=("$option"); done <<<"${RUN_OPTIONS:-}"
scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT
worst=0

# report TITLE STATUS: adds a check's result to the summary, with its output if it did not pass and wrote no summary itself.
report() {
  local words=(passed failed "could not be done") status=$(($2 > 2 ? 2 : $2))
  worst=$((status > worst ? status : worst))
  printf '**%s: %s**\n\n' "$1" "${words[status]}" >>"$summary"
  if [ "$status" != 0 ] && [ ! -f "$scratch/changes.md" ]; then
    # Indented, it is a code block that no text can close.
    { tail -n 100 "$scratch/output" | sed 's/^/    /'; echo; } >>"$summary"
  fi
}

# check TITLE COMMAND...
check() {
  "${@:2}" 2>&1 | tee "$scratch/output"
  report "$1" "${PIPESTATUS[0]}"
}

sandbox() {
  "$studio" doctor "$@" && return
  if [ "$(sysctl -n kernel.apparmor_restrict_unprivileged_userns 2>/dev/null)" = 1 ]; then
    echo "AppArmor refuses user namespaces on this runner. Add this step before the action:"
    echo "  - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0"
  fi
  return 2
}

commit_of() { git rev-parse --quiet --verify --end-of-options "$1^{commit}"; }

# Read from the commit itself, since a shallow clone hides its parents.
parents() { git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p'; }

is_githubs_merge() {
  [[ ${GITHUB_REF:-} == refs/pull/*/merge && ${GITHUB_SHA:-} == "$(commit_of HEAD)" && $base == "${GITHUB_BASE_REF:-}" ]]
}

# The commit that the change starts from. The base's tip will not do: it may have moved on since.
starting_point() {
  local first tip
  first=$(parents | head -n 1)
  if is_githubs_merge && commit_of "$first"; then return; fi
  if [ "$(git rev-parse --is-shallow-repository)" = true ]; then git fetch --quiet --no-tags --unshallow origin; fi
  tip=$(commit_of "refs/remotes/origin/$base" || commit_of "$base" ||
    { git fetch --quiet --no-tags -- origin "$base" && commit_of FETCH_HEAD; }) || return
  if [ "$(parents | wc -l)" -gt 1 ] && [ "$tip" != "$(commit_of HEAD)" ] && git merge-base --is-ancestor "$first" "$tip"; then
    echo "$first"
  else
    git merge-base HEAD "$tip"
  fi
}

compare() {
  local older
  if [ -z "$base" ]; then
    echo "There is no base branch. Run this on pull_request, or set the action's input \"base\"."
    return 2
  fi
  if ! older=$(starting_point); then
    echo "The base is not in this clone, and could not be fetched. Give actions/checkout \"fetch-depth: 0\"."
    return 2
  fi
  if [ "$older" = "$(commit_of HEAD)" ]; then
    echo "The base holds the commit that is checked out, so nothing could differ. Check out the pull request."
    return 2
  fi
  "$studio" replay --against "$older" --markdown "$scratch/changes.md" "$@"
}

check Lint "$studio" lint --format github "$@"
if [[ " ${running[*]} " != *" --no-sandbox "* ]]; then
  check Sandbox sandbox "$@"
fi
check Cases "$studio" test "${running[@]}" "$@"
check Comparison compare "${running[@]}" "$@"
if [ -f "$scratch/changes.md" ]; then cat "$scratch/changes.md" >>"$summary"; fi
exit "$worst"
