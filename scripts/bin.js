#!/usr/bin/env -S bun --no-env-file --no-install --config=/dev/null
// The package's bin: dist/ if it has been built, else the source. Bun builds nothing when it installs from git.
// The flags above keep Bun from running a project's configuration.
import { existsSync } from "node:fs";

const built = new URL("../dist/freshmap.js", import.meta.url);
if (globalThis.Deno && built.href.includes("/node_modules/") && !existsSync(built)) await import("./strip-types.js");
await import(existsSync(built) ? built.href : new URL("./freshmap.ts", import.meta.url).href);
