#!/bin/bash
if [[ $1 == *sudo* ]]; then echo No sudo >&2; exit 2; fi
