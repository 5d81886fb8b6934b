#!/bin/bash
echo '{"systemMessage": "Remember the changelog"}'
