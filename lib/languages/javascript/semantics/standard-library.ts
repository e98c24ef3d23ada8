// The parts of the runtimes' libraries with which code finds its own route files.

import { posix } from "node:path";
import type { Call, External, Machine, Value } from "../../../analysis/index.ts";
import {
  type BuiltIn,
  builtIns,
  diskPath,
  HOLE,
  is,
  isSettled,
  joinedPath,
  listOf,
  namesIn,
  nativeFunction,
  optionOf,
  projectPathOf,
  tableOf,
  UNKNOWN,
  workingFolder,
} from "../../../analysis/index.ts";
import { dirOf, extensionOf, joinPath } from "../../../base/files/paths.ts";

function resolve(machine: Machine, file: string, args: readonly Value[]): string {
  if (!args.every(isSettled)) return HOLE;
  const last = args.findLastIndex((arg) => arg.startsWith("/"));
  return joinedPath(last < 0 ? [diskPath(workingFolder(machine, file)), ...args] : args.slice(last));
}

function onPath(compute: (path: string, second: string) => Value): BuiltIn {
  return (_, { args: [path, second = ""] }) => (isSettled(path) && isSettled(second) ? compute(path, second) : HOLE);
}

function exists(machine: Machine, path: string): boolean {
  return machine.sources.byPath.has(path) || namesIn(machine, path).length > 0;
}

function kindTests(machine: Machine, path: string): [string, Value][] {
  const isFile = machine.sources.byPath.has(path);
  return Object.entries({ isFile: nativeFunction(() => isFile), isDirectory: nativeFunction(() => !isFile) });
}

function readFolder(machine: Machine, { args: [path, options], site }: Call): Value {
  const dir = projectPathOf(resolve(machine, site.file, [path]));
  if (dir === undefined || is("function", options) || optionOf(options, "recursive") !== undefined) return UNKNOWN;
  const entryOf = (name: string): Value =>
    tableOf([["name", name], ["parentPath", diskPath(dir)], ...kindTests(machine, joinPath(dir, name))]);
  const names = namesIn(machine, dir);
  return listOf(optionOf(options, "withFileTypes") === true ? names.map(entryOf) : names);
}

const functionNamed = builtIns({
  "path.join": (_, { args }) => joinedPath(args),
  "path.resolve": (machine, { args, site }) => resolve(machine, site.file, args),
  "desm.join": (_, { args: [file, ...rest] }) => (isSettled(file) ? joinedPath([dirOf(file), ...rest]) : HOLE),
  "path.relative": onPath((from, to) => (from.startsWith("/") && to.startsWith("/") ? posix.relative(from, to) : HOLE)),
  "path.dirname": onPath(dirOf),
  "path.extname": onPath(extensionOf),
  "path.basename": onPath((path, ending) => posix.basename(path, ending)),
  "path.parse": onPath((path) => tableOf(Object.entries(posix.parse(path)))),
  // A path on disk and its `file:` URL are one value here.
  "url.pathToFileURL url.fileURLToPath": onPath((path) => path),
  "fs.statSync fs.lstatSync fs.stat fs.lstat"(machine, { args, site }) {
    const path = projectPathOf(resolve(machine, site.file, args.slice(0, 1)));
    return path === undefined || !exists(machine, path)
      ? UNKNOWN
      : { ...tableOf(kindTests(machine, path)), open: true };
  },
  // A file that is not listed may be ignored, or made by a build.
  "fs.existsSync"(machine, { args, site }) {
    const path = projectPathOf(resolve(machine, site.file, args));
    if (path === undefined) return UNKNOWN;
    if (exists(machine, path)) return true;
    const [stem, siblings] = [posix.parse(path).name, namesIn(machine, dirOf(path))];
    const isMissingScript = /\.[cm]?[jt]s$/.test(path) && !siblings.some((name) => name.startsWith(`${stem}.`));
    return isMissingScript && exists(machine, dirOf(path)) ? false : UNKNOWN;
  },
  "fs.readdirSync fs.readdir": readFolder,
});

/** A member of `path`, `url` or `fs` that freshmap knows, or undefined. */
export function standardMember(machine: Machine, object: External, key: string): Value {
  if (object.call) return undefined;
  const name = `${object.package.replace(/^node:|\/posix$|\/promises$/g, "")}.${key}`;
  return name === "path.sep" ? "/" : functionNamed(machine, name);
}
