// The parts of the runtimes' libraries with which code finds its own route files.

import { baseOf, dirOf, extensionOf, joinPath } from "../../../base/files/paths.ts";
import { diskPath, namesIn, projectPathOf, workingFolder } from "../../../evaluate/disk.ts";
import type { Machine } from "../../../evaluate/machine.ts";
import { concatenate, HOLE, isSettled } from "../../../evaluate/text.ts";
import {
  type Call,
  type External,
  is,
  listOf,
  nativeFunction,
  optionOf,
  tableOf,
  UNKNOWN,
  type Value,
} from "../../../evaluate/values.ts";

function join(args: readonly Value[]): string {
  const text = concatenate(
    args.filter((arg) => arg !== ""),
    "/",
  );
  return `${/^(?:\uE001[^\uE002]*\uE002)*\//.test(text) ? "/" : ""}${joinPath("", text)}${text.endsWith("/") && text.length > 1 ? "/" : ""}`;
}

function resolve(machine: Machine, file: string, args: readonly Value[]): string {
  if (!args.every(isSettled)) return HOLE;
  const last = args.findLastIndex((arg) => arg.startsWith("/"));
  return join(last < 0 ? [diskPath(workingFolder(machine, file)), ...args] : args.slice(last));
}

function onPath(compute: (path: string, second: string) => Value): Value {
  return nativeFunction(({ args: [path, second = ""] }) =>
    isSettled(path) && isSettled(second) ? compute(path, second) : HOLE,
  );
}

function readFolder(machine: Machine, { args: [path, options], site }: Call): Value {
  const dir = projectPathOf(resolve(machine, site.file, [path]));
  if (dir === undefined || is("function", options) || optionOf(options, "recursive") !== undefined) return UNKNOWN;
  const entryOf = (name: string): Value => {
    const isFile = machine.sources.byPath.has(joinPath(dir, name));
    return tableOf(
      Object.entries({
        name,
        parentPath: diskPath(dir),
        isFile: nativeFunction(() => isFile),
        isDirectory: nativeFunction(() => !isFile),
      }),
    );
  };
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
      return nativeFunction(({ args }) => join(args));
    case "path.resolve":
      return nativeFunction(({ args, site }) => resolve(machine, site.file, args));
    case "desm.join":
      return nativeFunction(({ args: [file, ...rest] }) => (isSettled(file) ? join([dirOf(file), ...rest]) : HOLE));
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
    case "fs.readdirSync":
    case "fs.readdir":
      return nativeFunction((call) => readFolder(machine, call));
    default:
      return undefined;
  }
}
