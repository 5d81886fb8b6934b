#!/bin/bash
date >>log
