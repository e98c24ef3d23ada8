// Applies `extends` to the project's tsconfig files, and says which aliases hold for a file.

import { stringsIn, tableOf } from "../../../analysis/manifests/data-shapes.ts";
import { childOf, dirOf, isWithin, joinPath } from "../../../base/files/paths.ts";
import { memoized } from "../../../base/memoized.ts";
import type { Packages } from "../../../model/modules.ts";
import type { Gap, Tsconfig } from "../../../model/project-map.ts";
import type { Sources } from "../../../model/sources.ts";
import { isTsconfigName } from "../names.ts";
import { tests } from "../tests.ts";
import { entryPaths, splitSpecifier } from "./entries.ts";
import { globTest } from "./globs.ts";

const NEAREST_NAMES = ["tsconfig.json", "jsconfig.json", "tsconfig.base.json"];

/** How a tsconfig resolves names that are not relative. All paths are relative to the root. */
export interface Aliases {
  file: string;
  paths: [pattern: string, targets: string[]][];
  baseUrl: string | undefined;
}

/** The project's tsconfig files. */
export interface Tsconfigs {
  rows: Tsconfig[];
  gaps: Gap[];
  /** The aliases for a file: of the nearest tsconfig and those that it refers to, first of those that include the file. */
  aliasesFor(file: string): Aliases[];
  /** For each `outDir`, the folders that may hold its sources. */
  builds: ReadonlyMap<string, string[]>;
}

/** Options, each with the folder of the file that set it. */
type Inherited = Map<string, { value: unknown; dir: string }>;

// biome-ignore lint/suspicious/noTemplateCurlyInString: this is how a tsconfig spells it.
const CONFIG_DIR = "${configDir}";

/** The keys beside `compilerOptions` that choose a project's files. They are inherited in the same way. */
const SELECTORS = ["files", "include", "exclude"] as const;

function place(file: string, dir: string, path: string): string {
  return path.startsWith(CONFIG_DIR) ? joinPath(dirOf(file), path.slice(CONFIG_DIR.length)) : joinPath(dir, path);
}

/** The project paths in an option. */
function pathsIn(file: string, options: Inherited, name: string): string[] {
  const { value, dir = "" } = options.get(name) ?? {};
  return stringsIn(value).map((path) => place(file, dir, path));
}

/** Returns the test of whether a tsconfig's project has a file. */
function membership(file: string, options: Inherited): (path: string) => boolean {
  const testFor = (name: string): ((path: string) => boolean) => {
    const patterns = pathsIn(file, options, name);
    const globs = patterns.flatMap((each) => [globTest(each), globTest(`${each}/**`)]);
    return (path) => patterns.some((each) => isWithin(each, path)) || globs.some((test) => test?.(path));
  };
  const [isListed, isIncluded, isExcluded] = [testFor("files"), testFor("include"), testFor("exclude")];
  const takesAll = !options.has("files") && !options.has("include");
  return (path) => isListed(path) || ((takesAll ? isWithin(dirOf(file), path) : isIncluded(path)) && !isExcluded(path));
}

function aliasesOf(file: string, options: Inherited): Aliases {
  const [baseUrl] = pathsIn(file, options, "baseUrl");
  const { value, dir = "" } = options.get("paths") ?? {};
  const paths = Object.entries(tableOf(value)).map(([pattern, targets]): [string, string[]] => [
    pattern,
    stringsIn(targets).map((target) => place(file, baseUrl ?? dir, target)),
  ]);
  return { file, paths, baseUrl };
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
    for (const name of SELECTORS) if (own?.[name]) options.set(name, { value: own[name], dir: dirOf(file) });
    known.set(file, options);
    return options;
  };

  const aliases = new Map<string, Aliases>();
  const builds = new Map<string, string[]>();
  const rows: Tsconfig[] = [];
  for (const { path: file, outline } of sources.having("tsconfig")) {
    if (!outline.tsconfig || !isTsconfigName(file)) continue;
    const options = inherit(file, []);
    const resolved = aliasesOf(file, options);
    aliases.set(file, resolved);
    const roots = [...pathsIn(file, options, "rootDir"), childOf(dirOf(file), "src"), dirOf(file)];
    for (const out of pathsIn(file, options, "outDir")) {
      const others = builds.get(out) ?? [];
      // A config beside the output builds it. One elsewhere, such as that of the tests, may only inherit the option.
      if (isWithin(dirOf(file), out)) builds.set(out, [...roots, ...others]);
      else if (!tests.isTestCode(file)) builds.set(out, [...others, ...roots]);
    }
    const settings = [...options].filter(([name]) => !SELECTORS.some((key) => key === name));
    const compilerOptions = Object.fromEntries(settings.map(([name, { value }]) => [name, value]));
    rows.push({
      file,
      extends: outline.tsconfig.extends,
      compilerOptions,
      aliases: Object.fromEntries(resolved.paths),
    });
  }

  /** The nearest tsconfig of a folder, and all that its references lead to. */
  const projectsIn = memoized((dir: string): Aliases[] => {
    const nearest = NEAREST_NAMES.map((name) => childOf(dir, name)).find((path) => aliases.has(path));
    if (nearest === undefined) return dir === "" ? [] : projectsIn(dirOf(dir));
    const files = new Set([nearest]);
    for (const file of files) {
      const paths = sources.byPath.get(file)?.outline.tsconfig?.references.map((path) => joinPath(dirOf(file), path));
      for (const path of paths?.flatMap((each) => find([each]) ?? []) ?? []) files.add(path);
    }
    return [...files].flatMap((file) => aliases.get(file) ?? []);
  });
  const membershipOf = memoized((file: string) => membership(file, inherit(file, [])));
  const aliasesFor = (path: string): Aliases[] => {
    const projects = projectsIn(dirOf(path));
    const [nearest] = projects;
    if (!nearest || projects.length === 1) return projects;
    const beside = projects.filter(({ file }) => dirOf(file) === dirOf(nearest.file));
    // As for the compiler, a referenced project that has the file wins over the one that refers to it.
    const owners = projects.slice(1).filter(({ file }) => membershipOf(file)(path));
    return owners.length > 0 ? [...owners, nearest] : beside;
  };
  return { rows, gaps: [...gaps.values()], aliasesFor, builds };
}
