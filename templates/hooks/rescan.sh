#!/bin/sh
# Scans every project in a list, one path a line, two at a time. It prints only drift and failures, which cron mails.
# Usage: rescan.sh LIST
grep -v '^[[:space:]]*$' "$1" | tr -d '\r' | tr '\n' '\0' | xargs -0 -r -n 1 -P 2 freshmap map --quiet --lock-timeout 600 --
