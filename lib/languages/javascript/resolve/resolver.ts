// Finds the files that a JavaScript or TypeScript import means.

import { ancestorsOf, childOf, dirOf, joinPath } from "../../../base/files/paths.ts";
import { isSecret } from "../../../base/files/secrets.ts";
import { memoized } from "../../../base/memoized.ts";
import {
  EXTERNAL,
  type KnownFrameworks,
  MISSING,
  type ModuleResolver,
  type Packages,
  type Resolution,
} from "../../../model/modules.ts";
import type { Sources } from "../../../model/sources.ts";
import { SPECIFIER } from "../specifiers.ts";
import { tests } from "../tests.ts";
import { autoImporter } from "./auto-imports.ts";
import { aliasedPaths, bareResolver, type ImportContext } from "./bare.ts";
import { toolsOf } from "./build-configs.ts";
import { fileFinder } from "./files.ts";
import { filesMatching, regexTest, splitGlob } from "./globs.ts";
import { nuxtTools } from "./nuxt.ts";
import { tsconfigsOf } from "./tsconfigs.ts";

/** Types that a framework generates beside each route. */
const GENERATED = /(?:^|\/)(?:\$types|\+types)(?:[./]|$)/;
const RELATIVE = /^\.\.?(?:\/|$)/;

/** Returns the resolver for a project. */
export function scriptResolver(sources: Sources, packages: Packages, frameworks: KnownFrameworks): ModuleResolver {
  const tsconfigs = tsconfigsOf(sources, packages);
  const toolsIn = toolsOf(sources, packages, nuxtTools(sources, packages));
  const files = fileFinder(sources, packages, tsconfigs);
  const resolveBare = bareResolver(files, packages, frameworks);

  // Files with the same configs and package resolve bare names alike.
  const scopes = new Map<string, ImportContext & { resolve(specifier: string): Resolution }>();
  const scopeOf = memoized((from: string) => {
    const scope = { from, tsconfigs: tsconfigs.aliasesFor(from), tools: toolsIn(dirOf(from)) };
    const configs = [...scope.tsconfigs, ...scope.tools].map(({ file }) => file);
    const key = [packages.around(from)[0]?.file, scope.tools.length > 0 && tests.isTestCode(from), ...configs].join(
      "\0",
    );
    const resolve = (name: string): Resolution =>
      isSecret(name) && /\.\w+$/.test(name) ? EXTERNAL : resolveBare(scope, name);
    const shared = scopes.get(key) ?? { ...scope, resolve: memoized(resolve) };
    scopes.set(key, shared);
    return shared;
  });

  const resolveModule = (from: string, written: string): Resolution => {
    // A bundler's loaders stand before the path, and its options after.
    const specifier = /[!?]/.test(written) ? written.replace(/^.*!/, "").replace(/\?.*/, "") : written;
    if (!RELATIVE.test(specifier)) {
      const target = scopeOf(from).resolve(specifier);
      // `config.js` that imports "config" wraps the package, even where a root folder would lead back to the file.
      return typeof target !== "number" && target[0] === from && /^[\w-]+$/.test(specifier) ? EXTERNAL : target;
    }
    const path = joinPath(dirOf(from), specifier);
    const asFolder = /(?:^|\/)\.{0,2}$/.test(specifier);
    const found = files.first(asFolder ? [childOf(path, "index"), path] : [path]);
    return found ?? (GENERATED.test(path) || isSecret(path) ? EXTERNAL : MISSING);
  };

  /** The folder that the start of a pattern names. */
  const folderOf = (from: string, folder: string): string | undefined => {
    if (RELATIVE.test(folder)) return joinPath(dirOf(from), folder);
    const dirs = aliasedPaths(scopeOf(from), packages, `${folder}/-`).map(dirOf);
    return dirs.find((dir) => sources.holds(dir));
  };
  const resolveGlob = (from: string, patterns: string[]): Resolution => {
    const found = new Set<string>();
    for (const pattern of patterns.toSorted((a, b) => Number(a[0] === "!") - Number(b[0] === "!"))) {
      const [folder, glob] = splitGlob(pattern.replace(/^!/, ""));
      const dir = glob.startsWith("**") && folder === "" ? "" : folderOf(from, folder);
      const matched = dir === undefined ? [] : filesMatching(sources, dir, glob);
      if (!matched) return MISSING;
      for (const file of matched) found[pattern.startsWith("!") ? "delete" : "add"](file);
    }
    return found.size > 0 ? [...found] : EXTERNAL;
  };
  const resolveContext = (from: string, [folder = "", depth = "", filter = ""]: string[]): Resolution => {
    const [dir, test] = [folderOf(from, folder), regexTest(filter)];
    if (dir === undefined) return EXTERNAL;
    if (!test) return MISSING;
    const inside = (path: string): string => `./${path.slice(dir === "" ? 0 : dir.length + 1)}`;
    return filesMatching(sources, dir, depth)?.filter((path) => test(inside(path))) ?? MISSING;
  };

  /** An AMD name starts at the loader's base, which is taken to be a folder above the file. */
  const resolveAmd = (from: string, name: string): Resolution => {
    const target = resolveModule(from, name);
    if (target !== EXTERNAL) return target;
    const paths = ancestorsOf(from).map((dir) => joinPath(dir, `${name}.js`));
    const file = paths.map(files.exactly).find((each) => each !== undefined && each !== from);
    return file === undefined ? EXTERNAL : [file];
  };

  const autoImported = autoImporter(sources, resolveModule);
  const resolveImplied = (from: string, name: string, isTag: boolean): Resolution => {
    const tools = toolsIn(dirOf(from)).filter(({ autoImports }) => autoImports);
    if (tools.length === 0) return EXTERNAL;
    const isServer = tools.some(
      ({ home }) => /^\/?(?:\w+\/)?server\//.test(from.slice(home.length)) && !from.endsWith(".vue"),
    );
    const table = isTag ? "components" : "names";
    return (isServer ? autoImported(tools, "server", name) : undefined) ?? autoImported(tools, table, name) ?? EXTERNAL;
  };

  const resolve = (from: string, specifier: string): Resolution => {
    if (!specifier.includes(":")) return resolveModule(from, specifier);
    const prefix = specifier.slice(0, specifier.indexOf(":") + 1);
    const rest = specifier.slice(prefix.length);
    if (prefix === SPECIFIER.name || prefix === SPECIFIER.tag)
      return resolveImplied(from, rest, prefix === SPECIFIER.tag);
    if (specifier.startsWith(SPECIFIER.glob)) return resolveGlob(from, rest.split("\n").slice(1));
    if (prefix === SPECIFIER.context) return resolveContext(from, rest.split("\n"));
    if (prefix === SPECIFIER.amd) return resolveAmd(from, rest);
    if (prefix !== SPECIFIER.path) return resolveModule(from, specifier);
    // A path that is not the file's own starts where the package is run.
    const paths = [dirOf(from), packages.around(from)[0]?.dir ?? ""].map((dir) => joinPath(dir, rest));
    const file = paths.map(files.exactly).find(Boolean);
    return file === undefined ? EXTERNAL : [file];
  };
  return { resolve, configs: tsconfigs };
}
