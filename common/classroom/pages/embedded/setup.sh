#!/bin/bash
# Nothing to install: the archive brings the program and its libraries.
set -eu
chmod +x "$(dirname "$0")"/bin/*
