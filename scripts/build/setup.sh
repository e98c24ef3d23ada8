#!/bin/sh
# Installs the dependencies, Bun and Deno among them, unless they are all there already.
set -e
cd "$(dirname "$0")/../.."
if node_modules/.bin/bun --version >/dev/null 2>&1 && npm ls --include=dev >/dev/null 2>&1; then exit 0; fi
# Bun and Deno put their binaries in place from install scripts.
npm ci --include=dev --ignore-scripts=false --no-audit --no-fund >&2
