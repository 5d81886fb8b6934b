#!/bin/bash
event=$(cat)
if [[ $event == *sudo* ]]; then echo No sudo >&2; exit 2; fi
