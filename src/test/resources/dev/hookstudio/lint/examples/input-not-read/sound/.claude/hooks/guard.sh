#!/bin/bash
if [[ $(cat) == *sudo* ]]; then echo No sudo >&2; exit 2; fi
