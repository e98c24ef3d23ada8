#!/bin/sh
# Builds dist/: the code as JavaScript, which starts sooner and which Deno accepts in a package, the command again as
# bytecode for this version of Bun, and the types.
set -e
cd "$(dirname "$0")/../.."
# npm runs no postpack after a failure.
trap '[ $? = 0 ] || bun --no-env-file scripts/build/pack.ts after' EXIT
rm -rf dist
bun --no-env-file build scripts/freshmap.ts scripts/index.ts lib/query/index/io/parser-child.ts \
  lib/query/index/io/warm-child.ts --outdir dist \
  --entry-naming '[name].js' --splitting --target node --packages external --external '#*' --external bun:ffi >/dev/null
bun --no-env-file build lib/resident/io/client.ts --outdir dist --target node --minify >/dev/null
bun --no-env-file scripts/build/bytecode.ts
tsc --noEmit false --declaration --emitDeclarationOnly --rootDir . --outDir dist/types
bun --no-env-file scripts/build/finish.ts
