#!/bin/sh
# Scans every project in a list, one path a line, two at a time. It prints only drift and failures, which cron mails.
# Usage: rescan.sh LIST
list=$(tr -d '\r' <"$1") || exit
bom=$(printf '\357\273\277')
printf '%s\n' "${list#"$bom"}" | grep -v '^[[:space:]]*$' | tr '\n' '\0' |
  xargs -0 -r -n 1 -P 2 sh -c 'freshmap map --quiet --lock-timeout 600 --keep-baseline -- "$1" || { echo "Failed: $1"; exit 1; }' scan
