// Runs installed commands as those who call them would.
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { project, write } from "../../support/project.ts";
import { bin, checkout } from "../../support/run.ts";

/** A name that breaks any command line which does not quote it. */
export const AWKWARD = `내 프로젝트 100% it's "$HOME" \`id\` &;`;

/** A project's configuration that leaves the file `ran` if a runtime obeys it. */
export const BAIT = {
  "bunfig.toml": 'preload = ["./bait.js"]\n',
  "bait.js": 'require("node:fs").writeFileSync(__dirname + "/ran", "");\n',
  ".env": "FRESHMAP_STATE_DIR=ran\n",
};

/** A project in a folder of that name. */
export function awkwardProject(files) {
  const root = join(dirname(project()), AWKWARD);
  mkdirSync(root);
  write(root, files);
  return root;
}

/** The argument list that starts a copy of freshmap which lies in a folder of that name. */
export function awkwardBin(runtime) {
  const home = awkwardProject({});
  for (const name of ["lib", "scripts", "templates", "package.json"]) {
    cpSync(join(checkout, name), join(home, name), { recursive: true });
  }
  symlinkSync(join(checkout, "node_modules"), join(home, "node_modules"));
  return [...bin(runtime).slice(0, -1), join(home, "scripts/freshmap.ts")];
}

/** Everything under a folder, with modes and bytes. */
export function contents(dir) {
  const describe = (path) => {
    const status = statSync(join(dir, path));
    return [path, status.mode, status.isFile() ? readFileSync(join(dir, path), "latin1") : null];
  };
  return readdirSync(dir, { recursive: true }).sort().map(describe);
}
