// The global names of JavaScript that code uses on its way to a route.

import type { Call, Machine, Native, Table, Value } from "../../../analysis/index.ts";
import {
  concatenate,
  diskPath,
  entriesOf,
  is,
  isSettled,
  itemsOf,
  LOST,
  listOf,
  makeMap,
  markOverridable,
  memberOf,
  nameOf,
  namespaceOf,
  nativeFunction,
  negate,
  notesOf,
  patternOf,
  plain,
  projectPathOf,
  requireModule,
  tableOf,
  textOf,
  truthOf,
  UNKNOWN,
  workingFolder,
} from "../../../analysis/index.ts";
import { dirOf, joinPath } from "../../../base/files/paths.ts";
import { intrinsicNamed, ORIGIN } from "./intrinsics.ts";
import { globModules, requireContext } from "./loaders.ts";
import { environment } from "./settings.ts";

const identity = nativeFunction(({ args }) => args[0]);
const isArray = nativeFunction(
  ({ args: [value] }) => is("list", value) || (truthOf(value) === undefined && typeof value !== "string" && UNKNOWN),
);

function tableOfPairs(machine: Machine, pairs: Value): Table {
  const table = tableOf([], machine.unknownConditions);
  for (const pair of itemsOf(machine, pairs)) {
    const name = nameOf(memberOf(machine, pair, "0"));
    if (name === undefined) table.open = true;
    else table.fields.set(name, memberOf(machine, pair, "1"));
  }
  return table;
}

function objectGlobal(machine: Machine): Value {
  const listing = (pick: (entry: [string, Value]) => Value): Value =>
    nativeFunction(({ args: [object] }) => {
      const { entries, open } = entriesOf(machine, object);
      return listOf([...entries.map(pick), ...(open ? [is("unknown", object) ? object : UNKNOWN] : [])]);
    });
  const assign = nativeFunction(({ args: [target, ...others] }) => {
    for (const { entries, open } of others.map((other) => entriesOf(machine, other))) {
      if (!is("table", target)) break;
      if (open) markOverridable(target);
      for (const [name, value] of entries) target.fields.set(name, value);
      target.open ||= open;
    }
    return target;
  });
  return namespaceOf({
    keys: listing(([key]) => key),
    values: listing(([, value]) => value),
    entries: listing(listOf),
    assign,
    fromEntries: nativeFunction(({ args }) => tableOfPairs(machine, args[0])),
    freeze: identity,
    create: nativeFunction(({ args }) => (args[0] === undefined ? tableOf([], machine.unknownConditions) : UNKNOWN)),
  });
}

function regExp({ args: [source, flags = ""] }: Call): Value {
  try {
    if (!isSettled(source) || !isSettled(flags)) return { kind: "native", pattern: /(?:)+/ };
    const self: Native = { ...namespaceOf({ test: nativeFunction(test) }), pattern: new RegExp(source, flags) };
    function test({ args: [text] }: Call): Value {
      const pattern = patternOf(self);
      return pattern instanceof RegExp && isSettled(text) ? text.search(pattern) >= 0 : UNKNOWN;
    }
    return self;
  } catch {
    return UNKNOWN;
  }
}

/** `new URL`: a path on disk, or an address of which only the path is known. */
function makeUrl({ args: [given, base] }: Call): Value {
  const from = projectPathOf(base);
  if (from !== undefined) return isSettled(given) ? diskPath(joinPath(dirOf(from), given)) : UNKNOWN;
  const text = textOf(given);
  const address = plain(text);
  const path = address.startsWith(ORIGIN) ? address.slice(ORIGIN.length) || "/" : address;
  if (!/^\/(?!\/)/.test(path) || projectPathOf(given) !== undefined) return UNKNOWN;
  return { ...tableOf([["pathname", notesOf(text) + path.replace(/[?#].*/, "")]]), open: true };
}

/** The value of a name that no scope binds. */
export function scriptGlobal(machine: Machine, file: string, name: string): Value {
  switch (name) {
    case "require":
      return {
        ...namespaceOf({ context: nativeFunction((call) => requireContext(machine, call)) }),
        call({ args }) {
          const specifier = nameOf(args[0]);
          return specifier === undefined ? LOST : requireModule(machine, file, specifier);
        },
      };
    case "%env":
      return environment;
    case "__dirname":
      return diskPath(dirOf(file));
    case "__filename":
      return diskPath(file);
    case "import.meta":
      return namespaceOf({
        dirname: diskPath(dirOf(file)),
        dir: diskPath(dirOf(file)),
        url: diskPath(file),
        filename: diskPath(file),
        glob: nativeFunction((call) => globModules(machine, call)),
        globEager: nativeFunction((call) => globModules(machine, call, true)),
      });
    case "global":
    case "globalThis":
      return machine.globals;
    case "process":
      return namespaceOf({ cwd: nativeFunction(() => diskPath(workingFolder(machine, file))) });
    case "Object":
      return objectGlobal(machine);
    case "Promise":
      return namespaceOf({ all: identity, resolve: identity });
    case "Array":
      return { ...namespaceOf({ from: identity, isArray }), name };
    case "Set":
      return nativeFunction(({ args }) => listOf(itemsOf(machine, args[0])));
    case "Boolean":
      return { ...nativeFunction(({ args }) => negate(negate(args[0]))), name };
    case "String":
      return { ...nativeFunction(({ args }) => (is("unknown", args[0]) ? args[0] : concatenate(args))), name };
    case "Map":
      return { ...nativeFunction((call) => makeMap(machine, call)), name };
    case "URL":
      return nativeFunction(makeUrl);
    case "Number":
    case "Date":
    case "Buffer":
      return { kind: "external", package: "", name };
    case "RegExp":
      return nativeFunction(regExp);
    // What TypeScript and Babel wrap around `require` when they compile to CommonJS.
    case "__importStar":
    case "__importDefault":
    // Nuxt makes this one global.
    case "defineNuxtConfig":
      return identity;
    default:
      if (machine.frameworkOf(`global:${name}`, file)) return { kind: "external", package: `global:${name}`, name };
      return machine.globals.fields.get(name) ?? intrinsicNamed(machine, name) ?? UNKNOWN;
  }
}
