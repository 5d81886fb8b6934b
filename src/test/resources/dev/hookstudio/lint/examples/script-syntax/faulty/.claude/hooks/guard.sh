#!/bin/bash
for name in a b; do
  touch "$name"
