// What the benchmark works on: temporary clones, the built package, its peers, and the edits that it makes.
import { execFileSync } from "node:child_process";
import { appendFileSync, copyFileSync, cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, extname, join } from "node:path";

const checkout = join(import.meta.dirname, "../..");

export const BUN = [process.execPath, "--no-env-file", "--no-install", "--config=/dev/null"];
export const FRESHMAP = [...BUN, join(checkout, "scripts/bin.js")];

export const scratch = mkdtempSync(join(tmpdir(), "freshmap-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));

const output = ([program, ...args], cwd = scratch) =>
  execFileSync(program, args, { cwd, encoding: "utf8", maxBuffer: 1 << 30, stdio: "pipe" });

export const build = () => output([process.execPath, "run", "build"], checkout);

/** Installs a package from npm beside the clones, and returns the path of its command. */
export function install(spec, command) {
  output(["npm", "install", "--prefix", scratch, "--ignore-scripts", "--no-audit", "--no-fund", spec]);
  return join(scratch, "node_modules/.bin", command);
}

/** A new clone. Files as new as git's index, or as freshmap's record of them, would be read again on every run. */
export async function clone(repository) {
  const root = join(mkdtempSync(join(scratch, "clone-")), basename(repository));
  output(["git", "clone", "-q", repository, root]);
  await Bun.sleep(2100);
  output(["git", "status"], root);
  return root;
}

/** A repository with ten copies of a clone's files, in `copy0` to `copy9`. */
export function tenCopies(root) {
  const tenfold = join(scratch, "tenfold");
  const filter = (path) => !/^\.(?:git|freshmap)$/.test(basename(path));
  for (let copy = 0; copy < 10; copy++)
    cpSync(root, join(tenfold, `copy${copy}`), { recursive: true, verbatimSymlinks: true, filter });
  output(["git", "init", "-q"], tenfold);
  output(["git", "add", "--force", "."], tenfold);
  return tenfold;
}

/**
 * Maps a clone, and chooses what to edit and to ask about: the source file of median size, and the 21 functions
 * of the most imported files that have at most 20 importers. The first is the one for single questions.
 */
export function sampleOf(root) {
  const dataOf = (...args) => JSON.parse(output([...FRESHMAP, ...args], root)).data;
  const { files } = dataOf("hash");
  dataOf("map");
  const { ranking, symbols } = dataOf("render", "--format", "json").map;
  const sources = files.filter(({ path }) => /\.(?:[jt]sx?|py)$/.test(path)).sort((a, b) => a.size - b.size);
  const functions = ranking.flatMap(({ file, importers }) =>
    importers > 20 ? [] : symbols.filter((symbol) => symbol.file === file && symbol.kind === "function"),
  );
  return {
    paths: files.map(({ path }) => path),
    file: sources[sources.length >> 1].path,
    name: functions[0].name,
    names: functions.slice(0, 21).map(({ name }) => name),
  };
}

let edits = 0;

/** The edits of a file, each of which can be made again and again. */
export function editsOf(path) {
  const append = (python, script) => appendFileSync(path, `\n${path.endsWith(".py") ? python : script}\n`);
  return {
    comment: () => append(`# ${++edits}`, `// ${edits}`),
    declare: () => append(`class Edit${++edits}: pass`, `export class Edit${edits} {}`),
    copy: () => copyFileSync(path, join(dirname(path), `added${++edits}${extname(path)}`)),
  };
}
