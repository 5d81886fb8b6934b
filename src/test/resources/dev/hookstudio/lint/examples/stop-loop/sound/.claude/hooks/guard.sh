#!/bin/bash
if [ "$(jq .stop_hook_active)" = true ]; then exit 0; fi
if ! make test >&2; then exit 2; fi
