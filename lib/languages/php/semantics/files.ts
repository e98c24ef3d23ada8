// Files as PHP code names them: paths on disk, includes and settings.
import picomatch from "picomatch";
import type { Call, Machine, Native, Value } from "../../../analysis/index.ts";
import {
  callValue,
  callWith,
  diskPath,
  HOLE,
  is,
  listOf,
  nameOf,
  nativeFunction,
  noteGap,
  optionOf,
  plain,
  projectPathOf,
  replaceable,
  runModule,
  textOf,
  topLevel,
  UNKNOWN,
} from "../../../analysis/index.ts";
import { ancestorsOf, childOf, dirOf, joinPath } from "../../../base/files/paths.ts";
import type { Site } from "../../../model/project-map.ts";
import { MAIN, SETTINGS } from "../lower/file.ts";

/** The nearest file at this path, in the folders around another. */
function nearest({ sources }: Machine, from: string, path: string): string | undefined {
  return ancestorsOf(from)
    .map((dir) => joinPath(dir, path))
    .find((each) => sources.byPath.has(each));
}

/** The folder of the application that a file belongs to. */
export function applicationOf(machine: Machine, file: string): string {
  const markers = ["artisan", "bootstrap/app.php", "bin/console", "config/bundles.php", "composer.json"];
  for (const marker of markers) {
    const home = ancestorsOf(file).find((dir) => machine.sources.byPath.has(childOf(dir, marker)));
    if (home !== undefined) return home;
  }
  return "";
}

/** The file that a path means. One whose start is not known, such as a module's folder, is looked for around the caller. */
function fileAt(machine: Machine, path: Value, from: string): string | undefined {
  const onDisk = projectPathOf(path);
  if (onDisk !== undefined) return machine.sources.byPath.has(onDisk) ? onDisk : undefined;
  const tail = plain(textOf(path)).split(HOLE).at(-1)?.replace(/^\//, "") ?? "";
  return /\w\.php$/.test(tail) ? nearest(machine, from, tail) : undefined;
}

/** Runs the statements of a file that is included, or of each that an iterator over a folder may be at. */
export function include(machine: Machine, path: Value, site: Site): Value {
  const several = is("native", path)
    ? path.items?.().map((each) => (is("native", each) ? each.name : each))
    : undefined;
  if (several) return several.map((each) => include(machine, each, site)).at(-1);
  const file = fileAt(machine, path, site.file);
  if (file === undefined) {
    // A file that is named in full and is not there is a package's or a generated one.
    if (projectPathOf(path) === undefined)
      noteGap(machine, site, "which file is loaded here could not be worked out: routes may lack their prefix");
    return UNKNOWN;
  }
  return runModule(machine, file).scope.names.has(MAIN)
    ? callValue(machine, topLevel(machine, file, MAIN), callWith({ site }))
    : UNKNOWN;
}

/** The project's files that match a pattern on disk. */
export function glob({ sources }: Machine, pattern: Value): Value {
  const wanted = projectPathOf(pattern);
  if (!wanted) return UNKNOWN;
  const matches = picomatch(wanted);
  const files = sources.under(dirOf(`${wanted.split(/[*?{[]/)[0]}x`)).filter(({ path }) => matches(path));
  return listOf(files.map(({ path }) => diskPath(path)));
}

/** An iterator over files, or one file's description. Both give a path, which for an iterator may be that of any. */
function filesOf(paths: readonly string[]): Native {
  const [only] = paths.length === 1 ? paths : [];
  const self: Native = {
    kind: "native",
    ...(only !== undefined && { name: only }),
    items: () => paths.map((path) => filesOf([path])),
    get(key) {
      if (/^(?:key|getPathname|getRealPath)$/.test(key)) return nativeFunction(() => only ?? self);
      return key === "current" ? nativeFunction(() => self) : UNKNOWN;
    },
  };
  return self;
}

/** The PHP files in a folder, and with `deep` in those under it. */
export function listFolder({ sources }: Machine, folder: Value, deep: boolean): Value {
  const dir = projectPathOf(folder);
  if (dir === undefined) return UNKNOWN;
  const files = sources.under(dir).filter(({ path }) => path.endsWith(".php") && (deep || dirOf(path) === dir));
  return filesOf(files.map(({ path }) => diskPath(path)));
}

/** `config(key, default)`. The key's first part names a file in config/. */
export function setting(machine: Machine, { args: [key, fallback], site }: Call): Value {
  const [name, ...keys] = nameOf(key)?.split(".") ?? [];
  const file = name === undefined ? undefined : nearest(machine, site.file, `config/${name}.php`);
  // A package's own settings are merged in at run time.
  if (file === undefined) return replaceable(fallback) ?? UNKNOWN;
  const found = keys.reduce(optionOf, topLevel(machine, file, SETTINGS));
  return found === undefined || is("unknown", found) ? UNKNOWN : found;
}
