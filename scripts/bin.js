#!/usr/bin/env -S bun --no-env-file --no-install --config=/dev/null
// The package's bin: the bytecode if this very version of Bun made it, else dist/ if it has been built, else the
// source. Bun builds nothing when it installs from git. The flags above keep Bun from running a project's configuration.
const { existsSync } = process.getBuiltinModule("node:fs");

const bytecode = `${import.meta.dirname}/../dist/bun-${globalThis.Bun?.version}/freshmap.cjs`;
const built = new URL("../dist/freshmap.js", import.meta.url);
if (globalThis.Deno && built.href.includes("/node_modules/") && !existsSync(built)) await import("./strip-types.js");
if (existsSync(bytecode)) import.meta.require(bytecode);
else await import(existsSync(built) ? built.href : new URL("./freshmap.ts", import.meta.url).href);
