// Follows the imports of Symfony's route files, to the prefix of each route and of each folder of controllers.
import picomatch from "picomatch";
import type { Machine, Value } from "../../../../analysis/index.ts";
import {
  bounded,
  flatten,
  HOLE,
  is,
  joinPaths,
  nameOf,
  noteGap,
  plain,
  projectPathOf,
  textOf,
} from "../../../../analysis/index.ts";
import { childOf, dirOf, isWithin, joinPath } from "../../../../base/files/paths.ts";
import { ROUTE_FILE } from "../../index.ts";
import { applicationOf } from "../../semantics/files.ts";
import { classNamed } from "../actions.ts";
import { type Entry, textsOf } from "./entries.ts";

const NOT_IMPORTED = "no import of these routes was found, so they may have a prefix";
/** The files that a kernel loads, in the order in which it does. */
const ROOTS = [/config\/routes\/(?:prod\/.*|[^/]+)$/, /config\/(?:routes|routing)\.\w+$/, /Kernel\.php$/];
const NOT_READ = "the routes of this file are not listed: its name or its form is not one that is read";
const FOR_DEVELOPMENT = /\/(?:dev|test)\/|_(?:dev|test)\.\w+$/;

/** An import, with the whole prefixes and the prefix of names that it gives. */
interface Import {
  covers(file: string): boolean;
  prefixes: string[];
  names: string;
}

/** Where all that the route files reach is served. */
export interface Placement {
  routes: [entry: Entry, prefixes: string[]][];
  /** The prefixes of a file of controllers. */
  prefixesOf(file: string): string[];
}

/** The path or pattern that a resource means. It is undefined for one of a package. */
function locate(machine: Machine, resource: Value, from: string): string | undefined {
  const named = /^[\w\\]+\\\w+$/.test(nameOf(resource) ?? "") ? classNamed(machine, resource, from) : resource;
  if (is("class", named)) return named.scope.file;
  const text = plain(textOf(resource)).replace(/\{(\w+)\}/g, "$1");
  // A kernel starts a path from the project's folder.
  const inProject = text.replace("%kernel.project_dir%", HOLE).split(`${HOLE}/`);
  if (inProject[0] === "" && inProject.length === 2) return joinPath(applicationOf(machine, from), inProject[1] ?? "");
  if (text.includes(HOLE)) return undefined;
  if (text === "routing.controllers" || text === "attributes") return applicationOf(machine, from);
  const [, bundle, inner = ""] = /^@(\w+)\/?(.*)/.exec(text) ?? [];
  if (bundle === undefined)
    return projectPathOf(text) ?? (/[/*]|\.(?:ya?ml|php|xml)$/.test(text) ? joinPath(dirOf(from), text) : undefined);
  const [home] = machine.sources.matching(new RegExp(`(?:^|/)${bundle}\\.php$`));
  // A bundle's class may lie in src/, beside its config/.
  const folders = home ? [dirOf(home.path), dirOf(dirOf(home.path))] : [];
  const paths = folders.map((folder) => joinPath(folder, inner));
  return paths.find((path) => machine.sources.byPath.has(path)) ?? paths[0];
}

function matcherOf(pattern: string): (file: string) => boolean {
  if (/[*{]/.test(pattern)) return picomatch([pattern, childOf(pattern, "**")]);
  return (file) => file === pattern || isWithin(pattern, file);
}

/** Follows the entries of each file, starting from those that the kernel loads. */
export function place(machine: Machine, entriesByFile: ReadonlyMap<string, readonly Entry[]>): Placement {
  const routes: Placement["routes"] = [];
  const imports: Import[] = [];
  const reached = new Set<string>();
  const files = [...entriesByFile.keys()].sort();

  /** Whether a file that should hold routes gave none. A YAML or XML file with the usual name is read, and just empty. */
  const isUnread = (path: string): boolean =>
    /(?:^|\/)config\/.*\.php$|\.(?:ya?ml|xml)$/.test(path) &&
    machine.sources.byPath.has(path) &&
    !entriesByFile.has(path) &&
    !ROUTE_FILE.test(path);

  const visit = (file: string, outer: Omit<Import, "covers">, above: readonly string[]): void => {
    reached.add(file);
    for (const entry of entriesByFile.get(file) ?? []) {
      if (--machine.fuel < 0) machine.exhausted = true;
      if (machine.exhausted) return;
      const own = textsOf(entry.fields.get("prefix") ?? entry.fields.get("under") ?? "");
      const prefixes = [...new Set(outer.prefixes.flatMap((base) => own.map((each) => joinPaths(base, each))))];
      const [resource] = flatten(entry.fields.get("resource"));
      if (resource === undefined) {
        routes.push([entry, prefixes]);
        continue;
      }
      const path = locate(machine, resource, file);
      // A kernel imports the files of its environment too, which is known only at run time.
      if (path === undefined && file.endsWith("Kernel.php")) continue;
      if (path === undefined) {
        noteGap(
          machine,
          entry.site,
          `routes from ${
            nameOf(resource)
              ?.replace(/^@|\/.*/g, "")
              .replace(/^\.$/, "") || "a loader"
          } are not listed`,
        );
        continue;
      }
      if (isUnread(path)) noteGap(machine, { file: path, line: 1 }, NOT_READ);
      const excluded = textsOf(entry.fields.get("exclude")).map((each) => matcherOf(joinPath(dirOf(file), each)));
      const matches = matcherOf(path);
      const covers = (each: string): boolean => matches(each) && !excluded.some((excludes) => excludes(each));
      const inner = { covers, prefixes, names: outer.names + textsOf(entry.fields.get("name_prefix")).join() };
      imports.push(inner);
      if (path === applicationOf(machine, file)) continue;
      for (const next of files.filter(covers))
        if (next !== file && !above.includes(next)) visit(next, inner, [...above, file]);
    }
  };

  const importedBy = (file: string): string[] =>
    (entriesByFile.get(file) ?? []).flatMap(({ fields }) => {
      const path = fields.has("resource") ? locate(machine, flatten(fields.get("resource"))[0], file) : undefined;
      return path && !file.endsWith("Kernel.php") ? files.filter((each) => each !== file && matcherOf(path)(each)) : [];
    });
  const imported = new Set(files.filter((file) => !FOR_DEVELOPMENT.test(file)).flatMap(importedBy));
  const start = (file: string, isLoaded: boolean): void => {
    if (reached.has(file) || imported.has(file) || FOR_DEVELOPMENT.test(file)) return;
    if (!isLoaded) noteGap(machine, { file, line: 1 }, NOT_IMPORTED);
    bounded(machine, file, () => visit(file, { prefixes: [""], names: "" }, []));
  };
  for (const root of ROOTS)
    for (const file of files) if (root.test(file) && !file.includes("Resources/")) start(file, true);
  for (const file of files) start(file, false);
  for (const { path } of machine.sources.matching(/(?:^|\/)config\/routes(?:\/[^/]+)?\.php$/))
    if (isUnread(path)) noteGap(machine, { file: path, line: 1 }, NOT_READ);

  return {
    routes,
    prefixesOf(file) {
      // A route that is imported again under the same name replaces the earlier one.
      const byNames = new Map(
        imports.filter(({ covers }) => covers(file)).map(({ names, prefixes }) => [names, prefixes]),
      );
      if (byNames.size === 0) noteGap(machine, { file, line: 1 }, NOT_IMPORTED);
      return byNames.size > 0 ? [...byNames.values()].flat() : [""];
    },
  };
}
