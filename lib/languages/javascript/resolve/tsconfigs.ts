// Applies `extends` to the project's tsconfig files, and says which aliases hold for a file.

import { childOf, dirOf, joinPath } from "../../../base/files/paths.ts";
import type { Packages } from "../../../model/modules.ts";
import type { Gap, Tsconfig } from "../../../model/project-map.ts";
import type { Sources } from "../../../model/sources.ts";
import { stringsIn, tableOf } from "../../shared/data-shapes.ts";
import { isTsconfigName } from "../names.ts";
import { entryPaths, splitSpecifier } from "./entries.ts";

const NEAREST_NAMES = ["tsconfig.json", "jsconfig.json", "tsconfig.base.json"];

/** How a tsconfig resolves names that are not relative. All paths are relative to the root. */
export interface Aliases {
  paths: [pattern: string, targets: string[]][];
  baseUrl: string | undefined;
}

/** The project's tsconfig files. */
export interface Tsconfigs {
  rows: Tsconfig[];
  gaps: Gap[];
  /** The aliases of the tsconfig nearest to a folder, then of those that it refers to. */
  aliasesIn(dir: string): Aliases[];
}

/** Options, each with the folder of the file that set it. */
type Inherited = Map<string, { value: unknown; dir: string }>;

// biome-ignore lint/suspicious/noTemplateCurlyInString: this is how a tsconfig spells it.
const CONFIG_DIR = "${configDir}";

function aliasesOf(file: string, options: Inherited): Aliases {
  const place = (dir: string, path: string): string =>
    path.startsWith(CONFIG_DIR) ? joinPath(dirOf(file), path.slice(CONFIG_DIR.length)) : joinPath(dir, path);
  const base = options.get("baseUrl");
  const baseUrl = typeof base?.value === "string" ? place(base.dir, base.value) : undefined;
  const { value, dir = "" } = options.get("paths") ?? {};
  const paths = Object.entries(tableOf(value)).map(([pattern, targets]): [string, string[]] => [
    pattern,
    stringsIn(targets).map((target) => place(baseUrl ?? dir, target)),
  ]);
  return { paths, baseUrl };
}

/** Resolves every tsconfig of a project. */
export function tsconfigsOf(sources: Sources, packages: Packages): Tsconfigs {
  const gaps = new Map<string, Gap>();
  const find = (paths: string[]): string | undefined =>
    paths
      .flatMap((path) => [path, `${path}.json`, childOf(path, "tsconfig.json")])
      .find((path) => path.endsWith(".json") && sources.byPath.has(path));

  const baseOf = (file: string, specifier: string): string | undefined => {
    if (specifier.startsWith(".")) return find([joinPath(dirOf(file), specifier)]);
    const [name, subpath] = splitSpecifier(specifier);
    const workspace = packages.named(name, file);
    return workspace && find(entryPaths(workspace, subpath));
  };

  const known = new Map<string, Inherited>();
  const inherit = (file: string, above: readonly string[]): Inherited => {
    const options: Inherited = known.get(file) ?? new Map();
    if (known.has(file)) return options;
    const own = sources.byPath.get(file)?.outline.tsconfig;
    for (const specifier of own?.extends ?? []) {
      const base = baseOf(file, specifier);
      if (base !== undefined && base !== file && !above.includes(base) && above.length < 50) {
        for (const [name, option] of inherit(base, [...above, file])) options.set(name, option);
        continue;
      }
      const problem = base === undefined ? "which is not in the project" : "which leads back to it";
      const reason = `extends ${JSON.stringify(specifier)}, ${problem}: its options are not applied`;
      gaps.set(file + reason, { file, line: null, reason });
    }
    for (const [name, value] of Object.entries(own?.compilerOptions ?? {}))
      options.set(name, { value, dir: dirOf(file) });
    known.set(file, options);
    return options;
  };

  const aliases = new Map<string, Aliases>();
  const rows: Tsconfig[] = [];
  for (const { path: file, outline } of sources.having("tsconfig")) {
    if (!outline.tsconfig || !isTsconfigName(file)) continue;
    const options = inherit(file, []);
    const resolved = aliasesOf(file, options);
    aliases.set(file, resolved);
    const compilerOptions = Object.fromEntries([...options].map(([name, { value }]) => [name, value]));
    rows.push({
      file,
      extends: outline.tsconfig.extends,
      compilerOptions,
      aliases: Object.fromEntries(resolved.paths),
    });
  }

  const declaredIn = (dir: string): Aliases[] | undefined => {
    const file = NEAREST_NAMES.map((name) => childOf(dir, name)).find((path) => aliases.has(path));
    if (file === undefined) return undefined;
    const references = sources.byPath.get(file)?.outline.tsconfig?.references ?? [];
    const siblings = references
      .flatMap((path) => find([joinPath(dir, path)]) ?? [])
      .filter((path) => dirOf(path) === dir);
    return [file, ...siblings].flatMap((path) => aliases.get(path) ?? []);
  };
  const byFolder = new Map<string, Aliases[]>();
  const aliasesIn = (dir: string): Aliases[] => {
    const found = byFolder.get(dir) ?? declaredIn(dir) ?? (dir === "" ? [] : aliasesIn(dirOf(dir)));
    byFolder.set(dir, found);
    return found;
  };
  return { rows, gaps: [...gaps.values()], aliasesIn };
}
