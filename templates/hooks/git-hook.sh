#!/bin/sh
# For post-commit, post-merge, post-checkout and post-rewrite. `freshmap install git` writes these lines for you.
( trap '' HUP; (
  # A write in mid-rebase could stop it, so wait for its end. Each of its commits would wait too: post-commit, the one
  # hook with no arguments, leaves the job to post-rewrite.
  dir=$(git rev-parse --git-dir) seconds=600
  if [ $# = 0 ] && [ -d "$dir/rebase-merge" ]; then exit; fi
  while [ -d "$dir/rebase-merge" ] || [ -d "$dir/rebase-apply" ] || [ -d "$dir/sequencer" ]; do
    [ $((seconds -= 1)) -gt 0 ] || exit
    sleep 1
  done
  exec freshmap map . --incremental --lock-timeout 300 --keep-baseline
) & ) </dev/null >/dev/null 2>&1
