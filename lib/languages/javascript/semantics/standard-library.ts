// The parts of the runtimes' libraries with which code finds its own route files.
import { baseOf, dirOf, extensionOf, isWithin, joinPath } from "../../../base/files/paths.ts";
import { importModule } from "../../../evaluate/load.ts";
import type { Machine } from "../../../evaluate/machine.ts";
import { memberOf } from "../../../evaluate/member.ts";
import { concatenate, HOLE, isSettled, nameOf } from "../../../evaluate/text.ts";
import {
  type Call,
  type External,
  is,
  LOST,
  listOf,
  nativeFunction,
  optionOf,
  tableOf,
  UNKNOWN,
  type Value,
} from "../../../evaluate/values.ts";

/** Stands for the project's root in paths on disk, which no result may depend on. */
const DISK_ROOT = "/\uE003";

/** A project path as the running program would see it. */
export function diskPath(path: string): string {
  return path === "" ? DISK_ROOT : `${DISK_ROOT}/${path}`;
}

/** The project path for a value that is a path on disk. */
export function projectPathOf(value: Value): string | undefined {
  const text = nameOf(value)?.replace(/^file:\/*(?=\/)/, "");
  return text?.startsWith(DISK_ROOT) ? joinPath("", text.slice(DISK_ROOT.length)) : undefined;
}

/** Where a file's program is taken to be started: in the folder of its package, as `npm start` does. */
export function workingFolder(machine: Machine, file: string): string {
  return machine.modules.packages.around(file)[0]?.dir ?? "";
}

/** The names directly in a project folder. */
export function namesIn(machine: Machine, dir: string): string[] {
  const inside = machine.sources.files.filter(({ path }) => isWithin(dir, path));
  return [...new Set(inside.map(({ path }) => path.slice(dir === "" ? 0 : dir.length + 1).split("/")[0] ?? ""))];
}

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

/** What `"package.module"`, `"module.name"` or `"module:name"` stands for in Python. */
export function importDotted(machine: Machine, file: string, dotted: Value): Value {
  if (!isSettled(dotted)) return LOST;
  const [, module = "", name] = /^(.*)[.:](\w+)$/.exec(dotted) ?? [];
  const whole = importModule(machine, file, dotted);
  return name && !is("module", whole) ? memberOf(machine, importModule(machine, file, module), name) : whole;
}

const withoutEnding = (name: string, ending: string): string =>
  ending && name.endsWith(ending) ? name.slice(0, -ending.length) : name;

/** A member of `path`, `url`, `fs` or `importlib` that freshmap knows, or undefined. */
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
    case "werkzeug.utils.import_string":
      return nativeFunction(({ args: [name], site }) => importDotted(machine, site.file, name));
    case "importlib.import_module":
      return nativeFunction(({ args: [name], site }) =>
        isSettled(name) ? importModule(machine, site.file, name) : LOST,
      );
    default:
      return undefined;
  }
}
