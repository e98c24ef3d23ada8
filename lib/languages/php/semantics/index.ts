// PHP's rules for the evaluator, with the functions that code uses to build paths.

import type { BuiltIn, Call, External, Machine, Value } from "../../../analysis/index.ts";
import {
  builtIns,
  callValue,
  callWith,
  concatenate,
  diskPath,
  is,
  isSettled,
  itemsOf,
  listOf,
  methodOfFirst,
  namespaceOf,
  namespaceSemantics,
  nativeFunction,
  projectPathOf,
  tableOf,
  textOf,
  UNKNOWN,
} from "../../../analysis/index.ts";
import { childOf, dirOf } from "../../../base/files/paths.ts";
import { naming } from "../names.ts";
import { applicationOf, glob, include, listFolder, setting } from "./files.ts";

/** The keys and values of an array. */
export function pairsOf(machine: Machine, array: Value): [key: Value, value: Value][] {
  if (is("table", array) && !array.of) return [...array.fields];
  return itemsOf(machine, array).map((item, at) => (is("list", array) ? [at, item] : [UNKNOWN, item]));
}

/** A function that gives a path inside a folder of the application. */
function pathIn(folder: string): BuiltIn {
  return (machine, { args: [path = ""], site }) =>
    concatenate([diskPath(childOf(applicationOf(machine, site.file), folder)), path], "/");
}

function dirname(_: Machine, { args: [path, levels = 1] }: Call): Value {
  const inside = projectPathOf(path);
  return inside === undefined || typeof levels !== "number"
    ? UNKNOWN
    : diskPath(inside.split("/").slice(0, -levels).join("/"));
}

function merged(machine: Machine, { args }: Call): Value {
  if (args.every((each) => is("list", each))) return listOf(args.flatMap((each) => itemsOf(machine, each)));
  const table = tableOf(args.flatMap((each) => (is("table", each) ? [...each.fields] : [])));
  return { ...table, open: args.some((each) => !is("list", each) && (!is("table", each) || each.open)) };
}

/** Laravel's `collect(…)`, of which only `each` is known. */
function collection(machine: Machine, { args: [items] }: Call): Value {
  const each = nativeFunction((call) => {
    for (const [key, item] of pairsOf(machine, items)) callValue(machine, call.args[0], callWith(call, item, key));
    return UNKNOWN;
  });
  return namespaceOf({ each });
}

const builtInNamed = builtIns({
  "%include": (machine, { args, site }) => include(machine, args[0], site),
  "%pairs": (machine, { args }) => listOf(pairsOf(machine, args[0]).map(listOf)),
  "%action": (_, { args }) => listOf(args),
  collect: collection,
  dirname,
  "realpath recursiveiteratoriterator": (_, { args }) => args[0],
  glob: (machine, { args }) => glob(machine, args[0]),
  basename: (_, { args: [path, suffix] }) =>
    projectPathOf(path)
      ?.replace(/^.*\//, "")
      .replace(isSettled(suffix) ? suffix : "", "") ?? UNKNOWN,
  array_merge: merged,
  implode: (machine, { args: [separator, items] }) => concatenate(itemsOf(machine, items), textOf(separator)),
  str_replace: (machine, { args: [old, replacement, text], site }) =>
    isSettled(old) ? methodOfFirst("replaceAll")(machine, callWith({ site }, text, old, replacement)) : UNKNOWN,
  strtolower: methodOfFirst("toLowerCase"),
  trim: methodOfFirst("strip"),
  ltrim: methodOfFirst("lstrip"),
  rtrim: methodOfFirst("rstrip"),
  sprintf: (machine, { args: [text, ...values], site }) =>
    methodOfFirst("%")(machine, callWith({ site }, text, listOf(values))),
  base_path: pathIn(""),
  app_path: pathIn("app"),
  module_path: (_, { args }) => concatenate([UNKNOWN, args[1]], "/"),
  config: setting,
  directoryiterator: (machine, { args }) => listFolder(machine, args[0], false),
  recursivedirectoryiterator: (machine, { args }) => listFolder(machine, args[0], true),
});

function global(machine: Machine, file: string, name: string): Value {
  if (name === "__DIR__") return diskPath(dirOf(file));
  if (name === "__FILE__") return diskPath(file);
  if (name === "DIRECTORY_SEPARATOR") return "/";
  // An included file sees its includer's variables. Only the router's usual name is taken to mean something.
  if (name.startsWith("$")) return name === "$router" ? undefined : UNKNOWN;
  return builtInNamed(machine, name.replace(/^\\/, "").toLowerCase());
}

/** Laravel's `File` facade. */
function libraryCall(machine: Machine, { name, parent }: External, { args }: Call): Value {
  if (parent?.name !== "File") return undefined;
  if (name === "glob") return glob(machine, args[0]);
  return name === "files" || name === "allFiles" ? listFolder(machine, args[0], name === "allFiles") : undefined;
}

/** The rules. */
export const semantics = namespaceSemantics(naming, {
  blockScopes: false,
  constructorName: "__construct",
  global,
  libraryCall,
});
