#!/usr/bin/env -S bun --no-env-file --no-install --config=/dev/null
// The package's bin: the bundle if it has been built, else the source. Bun builds nothing when it installs from git.
// The flags above keep Bun from running a project's configuration.
import { existsSync } from "node:fs";

const built = new URL("../dist/freshmap.js", import.meta.url);
if (existsSync(built)) await import(built.href);
else {
  await import("../lib/io/strip-types.js");
  await import("./freshmap.ts");
}
