#!/bin/bash
if grep -q sudo; then echo No sudo >&2; exit 2; fi
