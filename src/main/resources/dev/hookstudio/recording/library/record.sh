#!/bin/sh
# Hook Studio's recorder: appends each hook input to a daily log in this folder.
# Take it out with `hook-studio record remove`.
umask 077
folder=${0%/*}
now=$(date -u +%Y-%m-%dT%H:%M:%SZ)
record=$(mktemp "$folder/.record.XXXXXX") || exit 0
printf '{"version":1,"timestamp":"%s","input":%s}\n' "$now" "$(cat)" >"$record"
# One write to a file that is open for appending cannot mix with another handler's. cat would make several.
dd if="$record" bs=$(($(wc -c <"$record"))) >>"$folder/${now%T*}.jsonl"
rm -f "$record"
exit 0
