#!/bin/bash
if ! make test >&2; then exit 2; fi
