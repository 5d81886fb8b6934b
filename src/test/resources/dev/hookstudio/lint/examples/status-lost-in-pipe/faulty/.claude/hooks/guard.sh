#!/bin/bash
npm test 2>&1 | tail -n 8
