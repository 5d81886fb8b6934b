#!/bin/bash
echo Done >/dev/tty
