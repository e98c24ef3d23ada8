// The parts of Python's library with which code spells a path, finds its own route files and gathers lists.

import type { BuiltIn, Machine, Value } from "../../../analysis/index.ts";
import {
  diskPath,
  is,
  isSettled,
  itemsOf,
  joinedPath,
  listOf,
  namesIn,
  namespaceOf,
  nativeFunction,
  optionsOf,
  projectPathOf,
  textOf,
  UNKNOWN,
} from "../../../analysis/index.ts";
import { baseOf, dirOf, extensionOf, joinPath } from "../../../base/files/paths.ts";

/** What is added to a list. What a package gives stays one item, which stands for all that it holds. */
export function addedItems(machine: Machine, value: Value): Value[] {
  return optionsOf(value).flatMap((option) => (is("external", option) ? [option] : itemsOf(machine, option)));
}

/** The items of several lists in one. */
export function chained(machine: Machine, lists: readonly Value[]): Value {
  return { ...listOf(lists.flatMap((list) => addedItems(machine, list))), loose: true };
}

function stemOf(path: string): string {
  return path.slice(0, path.length - extensionOf(path).length);
}

/** A `pathlib.Path` in the project. */
function pathObject(machine: Machine, path: string): Value {
  const at = (other: string): Value => pathObject(machine, other);
  const children = (keeps: (name: string) => boolean): Value =>
    listOf(namesIn(machine, path).flatMap((name) => (keeps(name) ? at(joinPath(path, name)) : [])));
  const isFile = machine.sources.byPath.has(path);
  const below = nativeFunction(({ args }) => (args.every(isSettled) ? at(joinPath(path, args.join("/"))) : UNKNOWN));
  const members = namespaceOf({
    name: baseOf(path),
    stem: stemOf(baseOf(path)),
    suffix: extensionOf(path),
    __fspath__: diskPath(path),
    "/": below,
    joinpath: below,
    resolve: nativeFunction(() => at(path)),
    is_file: nativeFunction(() => isFile),
    is_dir: nativeFunction(() => !isFile),
    iterdir: nativeFunction(() => children(() => true)),
    glob: nativeFunction(({ args: [pattern] }) => {
      const [, start, end = ""] = (isSettled(pattern) && /^(\w*)\*([\w.]*)$/.exec(pattern)) || [];
      return start === undefined ? UNKNOWN : children((name) => name.startsWith(start) && name.endsWith(end));
    }),
  });
  return { ...members, get: (key) => (key === "parent" && path !== "" ? at(dirOf(path)) : members.get?.(key)) };
}

/** A `Path` as its text. Any other value is itself. */
export function pathText(value: Value): Value {
  const text = is("native", value) && !value.subject ? value.get?.("__fspath__") : undefined;
  return typeof text === "string" ? text : value;
}

/** A function of a path that lies in the project. Of any other, its result is unknown. */
function inProject(compute: (machine: Machine, path: string) => Value): BuiltIn {
  return (machine, { args }) => {
    const path = projectPathOf(joinedPath(args.map(pathText)));
    return path === undefined ? UNKNOWN : compute(machine, path);
  };
}

/** The functions, by their dotted names. */
export const STANDARD_FUNCTIONS: Record<string, BuiltIn> = {
  "pathlib.Path": inProject(pathObject),
  "os.listdir": inProject((machine, path) => listOf(namesIn(machine, path))),
  "os.path.dirname": inProject((_, path) => (path === "" ? UNKNOWN : diskPath(dirOf(path)))),
  "os.path.abspath os.path.realpath": inProject((_, path) => diskPath(path)),
  "os.path.isdir": inProject((machine, path) => namesIn(machine, path).length > 0),
  "os.path.splitext": (_, { args: [path] }) => (isSettled(path) ? listOf([stemOf(path), extensionOf(path)]) : UNKNOWN),
  "os.path.join"(_, { args }) {
    const parts = args.map((arg) => textOf(pathText(arg)));
    const absolute = parts.findLastIndex((part) => part.startsWith("/"));
    return joinedPath(parts.slice(Math.max(0, absolute)));
  },
  "itertools.chain": (machine, { args }) => chained(machine, args),
};
