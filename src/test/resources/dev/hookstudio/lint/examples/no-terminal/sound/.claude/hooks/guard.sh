#!/bin/bash
echo '{"systemMessage": "Done"}'
