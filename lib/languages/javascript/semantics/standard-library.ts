// The parts of the runtimes' libraries with which code finds its own route files.

import { posix } from "node:path";
import type { Call, External, Machine, Value } from "../../../analysis/index.ts";
import {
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
import { baseOf, dirOf, extensionOf, joinPath } from "../../../base/files/paths.ts";

function resolve(machine: Machine, file: string, args: readonly Value[]): string {
  if (!args.every(isSettled)) return HOLE;
  const last = args.findLastIndex((arg) => arg.startsWith("/"));
  return joinedPath(last < 0 ? [diskPath(workingFolder(machine, file)), ...args] : args.slice(last));
}

function onPath(compute: (path: string, second: string) => Value): Value {
  return nativeFunction(({ args: [path, second = ""] }) =>
    isSettled(path) && isSettled(second) ? compute(path, second) : HOLE,
  );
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

const withoutEnding = (name: string, ending: string): string =>
  ending && name.endsWith(ending) ? name.slice(0, -ending.length) : name;

/** A member of `path`, `url` or `fs` that freshmap knows, or undefined. */
export function standardMember(machine: Machine, object: External, key: string): Value {
  if (object.call) return undefined;
  switch (`${object.package.replace(/^node:|\/posix$|\/promises$/g, "")}.${key}`) {
    case "path.join":
      return nativeFunction(({ args }) => joinedPath(args));
    case "path.resolve":
      return nativeFunction(({ args, site }) => resolve(machine, site.file, args));
    case "desm.join":
      return nativeFunction(({ args: [file, ...rest] }) =>
        isSettled(file) ? joinedPath([dirOf(file), ...rest]) : HOLE,
      );
    case "path.sep":
      return "/";
    case "path.relative":
      return onPath((from, to) => (from.startsWith("/") && to.startsWith("/") ? posix.relative(from, to) : HOLE));
    case "path.dirname":
      return onPath(dirOf);
    case "path.extname":
      return onPath(extensionOf);
    case "path.basename":
      return onPath((path, ending) => withoutEnding(baseOf(path), ending));
    case "path.parse":
      return onPath((path) =>
        tableOf([
          ["name", withoutEnding(baseOf(path), extensionOf(path))],
          ["ext", extensionOf(path)],
          ["base", baseOf(path)],
        ]),
      );
    // A path on disk and its `file:` URL are one value here.
    case "url.pathToFileURL":
    case "url.fileURLToPath":
      return onPath((path) => path);
    case "fs.statSync":
    case "fs.lstatSync":
    case "fs.stat":
    case "fs.lstat":
      return nativeFunction(({ args, site }) => {
        const path = projectPathOf(resolve(machine, site.file, args.slice(0, 1)));
        return path === undefined || !exists(machine, path)
          ? UNKNOWN
          : { ...tableOf(kindTests(machine, path)), open: true };
      });
    case "fs.existsSync":
      // A file that is not listed may be ignored, or made by a build.
      return nativeFunction(({ args, site }) => {
        const path = projectPathOf(resolve(machine, site.file, args));
        if (path === undefined) return UNKNOWN;
        if (exists(machine, path)) return true;
        const stem = withoutEnding(baseOf(path), extensionOf(path));
        const siblings = namesIn(machine, dirOf(path));
        const isMissingScript = /\.[cm]?[jt]s$/.test(path) && !siblings.some((name) => name.startsWith(`${stem}.`));
        return isMissingScript && exists(machine, dirOf(path)) ? false : UNKNOWN;
      });
    case "fs.readdirSync":
    case "fs.readdir":
      return nativeFunction((call) => readFolder(machine, call));
    default:
      return undefined;
  }
}
