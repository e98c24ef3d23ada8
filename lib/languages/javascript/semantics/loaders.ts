// The packages and bundlers through which code gets at its routers by their files' names.

import { posix } from "node:path";
import picomatch from "picomatch";
import type { Call, External, Machine, Value } from "../../../analysis/index.ts";
import {
  diskPath,
  exportNamed,
  flatten,
  isSettled,
  LOST,
  listOf,
  markOverridable,
  namesIn,
  namespaceOf,
  nativeFunction,
  optionOf,
  patternOf,
  projectPathOf,
  requireModule,
  tableOf,
  UNKNOWN,
  workingFolder,
} from "../../../analysis/index.ts";
import { dirOf, joinPath } from "../../../base/files/paths.ts";

const GLOBS = new Set(["glob", "fast-glob", "globby", "tinyglobby"]);
const FOLDER_LOADERS = new Set(["require-dir", "require-all", "auto-load"]);

/** Matching many wildcards can take very long. */
function isCostly(pattern: string): boolean {
  return pattern.split("*").length > 7;
}

function glob(machine: Machine, { args: [pattern, options], site }: Call): Value {
  const cwd = optionOf(options, "cwd");
  const base = cwd === undefined ? workingFolder(machine, site.file) : projectPathOf(cwd);
  const ignores = optionOf(options, "ignore") !== undefined;
  if (!isSettled(pattern) || base === undefined || ignores || isCostly(pattern)) return LOST;
  const fromRoot = projectPathOf(pattern);
  const wanted = fromRoot ?? joinPath("", pattern);
  if (wanted === "" || wanted.startsWith("..")) return LOST;
  const within = fromRoot === undefined ? base : "";
  const matches = picomatch(wanted);
  const absolute = fromRoot !== undefined || optionOf(options, "absolute") === true;
  return listOf(
    machine.sources.under(within).flatMap(({ path }) => {
      const relative = path.slice(within === "" ? 0 : within.length + 1);
      return matches(relative) ? [absolute ? diskPath(path) : relative] : [];
    }),
  );
}

/** The files that patterns name from a module, as they spell them: relative to it, or from its package's folder. */
function filesFrom(machine: Machine, from: string, patterns: Value): Map<string, string> | undefined {
  const all = flatten(patterns);
  if (!all.every((each): each is string => isSettled(each) && /^!?[./*]/.test(each) && !isCostly(each)))
    return undefined;
  const baseFor = (pattern: string): string => (pattern.startsWith("/") ? workingFolder(machine, from) : dirOf(from));
  const whole = (pattern: string): string =>
    pattern.startsWith("**") ? pattern : joinPath(baseFor(pattern), `./${pattern}`);
  const ignore = all.filter((each) => each.startsWith("!")).map((each) => whole(each.slice(1)));
  const found = new Map<string, string>();
  for (const pattern of all.filter((each) => !each.startsWith("!") && whole(each) !== "")) {
    const matches = picomatch(whole(pattern), { ignore });
    for (const { path } of machine.sources.under(picomatch.scan(whole(pattern)).base)) {
      const relative = posix.relative(`/${baseFor(pattern)}`, `/${path}`);
      const start = pattern.startsWith("/") ? "/" : relative.startsWith("../") ? "" : "./";
      if (path !== from && matches(path)) found.set(start + relative, path);
    }
  }
  return found;
}

/** Vite's `import.meta.glob`: each file's module, or unless it is `eager`, a function that gives that. */
export function globModules(
  machine: Machine,
  { args: [patterns, options], site }: Call,
  eager = optionOf(options, "eager"),
): Value {
  const files = filesFrom(machine, site.file, patterns);
  const name = optionOf(options, "import");
  const load = (file: string): Value => (isSettled(name) ? exportNamed(machine, file, name) : { kind: "module", file });
  if (!files || ["query", "as", "base"].some((key) => optionOf(options, key) !== undefined)) return UNKNOWN;
  return tableOf([...files].map(([key, file]) => [key, eager ? load(file) : nativeFunction(() => load(file))]));
}

/** webpack's `require.context`: a function that loads a file, with the `keys` of all that it may be given. */
export function requireContext(machine: Machine, { args: [folder, deep, filter], site }: Call): Value {
  const pattern = filter === undefined ? /./ : patternOf(filter);
  if (!isSettled(folder) || !folder.startsWith(".") || pattern === undefined) return LOST;
  const dir = joinPath(dirOf(site.file), folder);
  const keys = machine.sources
    .under(dir)
    .map(({ path }) => `./${posix.relative(`/${dir}`, `/${path}`)}`)
    .filter((key) => key.search(pattern) >= 0 && (deep !== false || key.lastIndexOf("/") === 1));
  return {
    ...namespaceOf({ keys: nativeFunction(() => listOf([...keys])) }),
    call: ({ args: [key] }) => (isSettled(key) ? requireModule(machine, site.file, `${folder}/${key}`) : LOST),
  };
}

/** What `require-dir` and the like give: each script in a folder under its name, and a table for each folder in it. */
function folderModules(machine: Machine, from: string, dir: string, isDeep: boolean): Value {
  const entries = namesIn(machine, dir).flatMap((name): [string, Value][] => {
    const path = joinPath(dir, name);
    if (!machine.sources.byPath.has(path)) return isDeep ? [[name, folderModules(machine, from, path, true)]] : [];
    const stem = /^(.+)\.(?:c?js|ts)$/.exec(name)?.[1];
    return stem && path !== from ? [[stem, requireModule(machine, from, diskPath(path))]] : [];
  });
  return tableOf(entries);
}

function loadFolder(machine: Machine, loader: string, { args: [given, options], site }: Call): Value {
  const relative = loader === "require-dir" && isSettled(given) && given.startsWith(".");
  const dir = relative ? joinPath(dirOf(site.file), given) : projectPathOf(given);
  // Its options may filter or rename the files.
  return dir === undefined || options !== undefined
    ? LOST
    : folderModules(machine, site.file, dir, loader !== "require-dir");
}

/** A glob is the files that it matches, and a folder its modules. Other calls give undefined. */
export function callLoader(machine: Machine, { package: from, name }: External, call: Call): Value {
  const [wanted] = call.args;
  // What a merge leaves in its target is not worked out, so none of the strings there is certain any more.
  if (/^(?:merge|mergeWith|extend|assign|assignIn)$/.test(name) || /^(?:lodash[./]merge|extend)$/.test(from))
    markOverridable(wanted, 3);
  if (FOLDER_LOADERS.has(from) && name === "") return loadFolder(machine, from, call);
  return GLOBS.has(from) && /^(?:glob(?:by)?)?(?:sync)?$/i.test(name) ? glob(machine, call) : undefined;
}
