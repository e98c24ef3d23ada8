// Says which build tools' aliases hold for a folder.

import { dependencyOf } from "../../../analysis/resolve/packages.ts";
import { ancestorsOf, baseOf, childOf, dirOf, joinPath } from "../../../base/files/paths.ts";
import { memoized } from "../../../base/memoized.ts";
import type { Alias, BuildConfig } from "../../../model/facts.ts";
import type { Packages } from "../../../model/modules.ts";
import type { Sources } from "../../../model/sources.ts";
import { namedAlias } from "../manifests/aliases.ts";
import { tests } from "../tests.ts";

/** A config, and the folder in which its tool is run. */
export interface Tool extends BuildConfig {
  file: string;
  home: string;
}

/** Folders that hold a tool's config apart from the code that it builds. */
const CONFIG_FOLDERS = /(?:(?:^|\/)(?:\.?configs?|build|scripts|tools|webpack|vite|plugins|\.storybook|\.vitepress))+$/;

/** The aliases that a package gets by depending on a tool. They are in generated files, which a fresh clone lacks. */
const DEFAULTS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  "@vue/cli-service": { "@": "src" },
  "@docusaurus/core": { "@site": "." },
  "@umijs/max": { "@": "src" },
  umi: { "@": "src" },
  wxt: { "@": "src .", "~": "src .", "@@": ".", "~~": "." },
  quasar: {
    src: "src",
    ...Object.fromEntries(["components", "layouts", "pages", "boot", "stores"].map((name) => [name, `src/${name}`])),
  },
};

function aliasesFor(table: Readonly<Record<string, string>>): Alias[] {
  return Object.entries(table).flatMap(([key, folders]) =>
    namedAlias(
      key,
      folders.split(" ").map((dir) => `./${dir}`),
    ),
  );
}

/** One config may give a name to several builds, such as a main process and its window. Each target is then tried. */
function merged(aliases: readonly Alias[]): Alias[] {
  const byPattern = Map.groupBy(aliases, ([pattern]) => pattern);
  return [...byPattern].map(([pattern, rows]) => [pattern, rows.flatMap(([, targets]) => targets)]);
}

/** The project path that a config's path means. */
export function placeIn({ home }: Pick<Tool, "home">, path: string): string {
  return joinPath(path.startsWith("/") ? "" : home, path);
}

/** Returns the function that gives the tools of a folder: the nearest first, then the others of its package. */
export function toolsOf(sources: Sources, packages: Packages, conventional: readonly Tool[]): (dir: string) => Tool[] {
  const packageDirs = new Set(packages.all.map(({ dir }) => dir));
  const homeOf = (file: string): string => {
    const dir = dirOf(file);
    // A folder of webpack's configs may lie anywhere in its package.
    const own = packageDirs.has(dir) || baseOf(dir) === "webpack" ? packages.around(file)[0]?.dir : undefined;
    return own ?? dir.replace(CONFIG_FOLDERS, "");
  };
  const configured = sources.having("build").map(
    ({ path: file, outline: { build } }): Tool => ({
      ...build,
      aliases: merged(build?.aliases ?? []),
      file,
      home: homeOf(file),
    }),
  );
  const implied = packages.all.flatMap((workspace) =>
    Object.entries(DEFAULTS)
      .filter(([name]) => dependencyOf(workspace, name) !== undefined)
      .map(
        ([name, table]): Tool => ({
          file: `${workspace.file} ${name}`,
          home: workspace.dir,
          aliases: aliasesFor(table),
        }),
      ),
  );
  const byHome = Map.groupBy([...configured, ...conventional, ...implied], ({ home }) => home);
  const byPackage = Map.groupBy(
    configured.filter(({ file }) => !tests.isTestCode(file)),
    ({ file }) => packages.around(file)[0]?.dir,
  );
  const published = configured.flatMap((tool) => tool.published ?? []);
  const everywhere = published.length > 0 ? [{ file: "", home: "", aliases: published }] : [];
  return memoized((dir: string) => {
    const inside = childOf(dir, "-");
    const above = ancestorsOf(inside).flatMap((home) => byHome.get(home) ?? []);
    const own = packages.around(inside)[0];
    return [...new Set([...above, ...((own && byPackage.get(own.dir)) ?? []), ...everywhere])];
  });
}
