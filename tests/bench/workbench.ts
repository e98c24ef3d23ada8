// What the benchmark works on: temporary clones, the built package, its peers, and the edits that it makes.
import { execFileSync } from "node:child_process";
import { appendFileSync, copyFileSync, cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, extname, join } from "node:path";
import { isTestCode } from "../../lib/languages/list.ts";

const checkout = join(import.meta.dirname, "../..");

const BUN = [process.execPath, "--no-env-file", "--no-install", "--config=/dev/null"];
const DENO = [
  join(checkout, "node_modules/deno/deno"),
  "run",
  "-A",
  "--no-config",
  "--no-lock",
  "--node-modules-dir=manual",
];

export const scratch = mkdtempSync(join(tmpdir(), "freshmap-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));

/** Where the peers are installed, if they are wanted, and whether freshmap runs on Deno. */
export const settings = { peers: scratch, deno: false };

/** The argument list of a freshmap command. */
export const command = (...args) => [...(settings.deno ? DENO : BUN), join(checkout, "scripts/bin.js"), ...args];

/** The same for a process that calls the library. */
export const libraryCommand = () => [...(settings.deno ? DENO : BUN), join(import.meta.dirname, "library.js")];

const output = ([program, ...args], cwd = scratch) =>
  execFileSync(program, args, { cwd, encoding: "utf8", maxBuffer: 1 << 30, stdio: "pipe" });

export const build = () => output([process.execPath, "run", "build"], checkout);

/** Installs a package from npm, unless it is there, and returns the path of its command. */
export function install(spec, name) {
  const path = join(settings.peers, "node_modules/.bin", name);
  if (!existsSync(path))
    output(["npm", "install", "--prefix", settings.peers, "--ignore-scripts", "--no-audit", "--no-fund", spec]);
  return path;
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

/** A public declaration in each language. */
const DECLARATIONS = {
  ".ts": "export class NAME {}",
  ".js": "export class NAME {}",
  ".py": "class NAME: pass",
  ".rb": "class NAME; end",
  ".go": "type NAME struct{}",
  ".rs": "pub struct NAME;",
  ".cs": "public class NAME {}",
  ".java": "class NAME {}",
  ".php": "class NAME {}",
};

/** The extension that most of some paths have, of those that can be edited. */
function commonExtension(paths) {
  const groups = Map.groupBy(paths.map(extname), (extension) => extension);
  const known = [...groups].filter(([extension]) => extension in DECLARATIONS);
  return known.sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

/**
 * Maps a clone, and chooses what to edit and to ask about, in the language of most routes and outside the tests: the file
 * of median size, and the 21 functions (or else classes) of the most imported files that have at most 20 importers. The
 * first is the one for single questions.
 */
export function sampleOf(root) {
  const dataOf = (...args) => JSON.parse(output(command(...args), root)).data;
  const { files } = dataOf("hash");
  dataOf("map");
  const { ranking, symbols, types, routes, models } = dataOf("render", "--format", "json").map;
  const paths = files.map(({ path }) => path);
  const extension = commonExtension(routes.map(({ file }) => file)) ?? commonExtension(paths);
  const isSource = (path) => extname(path) === extension && !isTestCode(path);
  const sources = files.filter(({ path }) => isSource(path)).sort((a, b) => a.size - b.size);
  const declared = [...symbols, ...types].filter(({ file }) => isSource(file));
  const chosen = (kind) =>
    ranking.flatMap(({ file, importers }) =>
      importers > 20 ? [] : declared.filter((symbol) => symbol.file === file && symbol.kind === kind),
    );
  const functions = [...chosen("function"), ...chosen("class")];
  return {
    paths,
    file: sources[sources.length >> 1].path,
    route: routes[routes.length >> 1]?.url ?? "/",
    model: models[0]?.name ?? "User",
    name: functions[0].name,
    names: functions.slice(0, 21).map(({ name }) => name),
  };
}

let edits = 0;

/** The edits of a file, each of which can be made again and again. */
export function editsOf(path) {
  const append = (line) => appendFileSync(path, `\n${line}\n`);
  return {
    declare: () => append(DECLARATIONS[extname(path)].replace("NAME", `Edit${++edits}`)),
    copy: () => copyFileSync(path, join(dirname(path), `added${++edits}${extname(path)}`)),
  };
}
