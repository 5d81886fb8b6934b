#!/bin/bash
claude --print "Sum up" >>notes
