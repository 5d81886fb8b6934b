#!/usr/bin/env bash
cd "$(dirname "$0")" || exit
failed=0

check() {
  actual=$(bash bin/total.sh <<<"$2")
  if [ "$actual" != "$3" ]; then
    echo "$1: expected $3, got $actual"
    failed=1
  fi
}

check "an empty cart" '[]' 0
check "three teas" '[{"price": 4, "quantity": 3}]' 12
exit "$failed"
