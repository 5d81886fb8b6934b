#!/bin/bash
if grep -q "rm -rf"; then
  echo Not here >&2; exit 2
