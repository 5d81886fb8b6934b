#!/bin/bash
echo "Remember the changelog"
