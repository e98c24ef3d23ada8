#!/usr/bin/env -S bun --no-env-file --no-install --config=/dev/null
// The package's bin: the bytecode if this very version of Bun made it, else dist/ if it has been built, else the
// source. Bun builds nothing when it installs from git. The flags above keep Bun from running a project's configuration.
// First it asks the project's resident process, which may spare it loading any of them.
const { existsSync } = process.getBuiltinModule("node:fs");

const root = import.meta.dirname.slice(0, -"/scripts".length);
// Bun's `import` would first start a thread.
const load = (path) => import.meta.require?.(`${root}/${path}`) ?? import(new URL(`../${path}`, import.meta.url).href);
const bytecode = `dist/bun-${globalThis.Bun?.version}`;
const hasBytecode = existsSync(`${root}/${bytecode}/freshmap.cjs`);
const isBuilt = () => existsSync(`${root}/dist/freshmap.js`);
if (globalThis.Deno && root.includes("/node_modules/") && !isBuilt()) await import("./build/strip-types.js");
const loadBest = (name, source) =>
  load(hasBytecode ? `${bytecode}/${name}.cjs` : isBuilt() ? `dist/${name}.js` : source);

const { askResident } = await loadBest("client", "lib/resident/io/client.ts");
const exitCode = await askResident(root, process.argv.slice(2));
if (exitCode !== undefined) process.exit(exitCode);
// Once its entry has finished, Bun collects garbage, which takes a twentieth of an update's time.
await (await loadBest("freshmap", "scripts/freshmap.ts")).running;
