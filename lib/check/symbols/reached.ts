// What is used though no code of the project names it: by a framework, a tool, or the users of a package.
import { closure } from "../../analysis/link/graph.ts";
import { ancestorsOf, baseOf, dirOf, joinPath } from "../../base/files/paths.ts";
import { memoized } from "../../base/memoized.ts";
import { classify, isTestCode, languageOf } from "../../languages/list.ts";
import { looseName } from "../../query/near.ts";
import { opennessOf, ownersOf, supertypesOf } from "../../query/symbols/members.ts";
import { type Declared, type FileTable, firstLine, isTopLevel, isType } from "../../query/symbols/table.ts";
import type { Version } from "../comparison.ts";
import { wordCount } from "./ownership.ts";

const JUDGED = /^(?:function|method|class|interface|enum|type|constant|variable|component)$/;
const ENTRY = /^(?:main|init|_)$/i;
const DECORATOR = /^\s*(?:@\w|#\[|\[[A-Z])/;
const GENERATED = /\b(?:code generated|auto-?generated|@generated|do not edit)\b/i;
/** The folders whose files tools find by themselves. */
const LOADED =
  /(?:^|\/)(?:migrat\w+|alembic|seed\w*|scripts?|bin|examples?|fixtures|config|initializers|public|static)\/|\.d\.[cm]?ts$/i;

/** Code that the project does not write, or that only describes other code. */
const COPIED = /(?:^|\/)(?:vendor(?:ed)?|third[_-]?party)\/|\.d\.[cm]?ts$/;

/** Tells what something outside the project's own code reaches. */
export class Reach {
  readonly #version: Version;
  /** The files that routes, pages and entry points are declared in, and the names of their handlers and guards. */
  readonly #served: { files: Set<string>; names: Set<string>; pageFolders: Set<string> };

  constructor(version: Version) {
    this.#version = version;
    const { routes, pages, entry_points, models } = version.map();
    const rows = [...routes, ...pages, ...entry_points];
    const refs = rows.flatMap(({ handled_by, guarded_by = [] }) => [
      ...(handled_by ? [handled_by] : []),
      ...guarded_by,
    ]);
    this.#served = {
      files: new Set(rows.map(({ file }) => file)),
      names: new Set([...refs, ...entry_points, ...models].flatMap(({ name }) => name.split(/\.|::/))),
      pageFolders: new Set(pages.flatMap(({ file }) => ancestorsOf(file))),
    };
  }

  /** The files that packages give to their users, through re-exports too. */
  readonly #published = memoized((): Set<string> => {
    const { sources, links, uses } = this.#version;
    const entries = sources.having("entries").flatMap(({ path, outline: { entries, package: manifest } }) => {
      const { exports = [], bins = [] } = entries ?? {};
      const targets = [...exports.flatMap(([, paths]) => paths), ...bins.map(([, target]) => target)];
      const specifiers = exports.flatMap(([subpath]) => (manifest?.name ? manifest.name + subpath.slice(1) : []));
      return [
        ...targets
          .flatMap((target) =>
            sources.under(dirOf(path)).filter((file) => isTarget(file.path, joinPath(dirOf(path), target))),
          )
          .map((file) => file.path),
        ...specifiers.flatMap((specifier) =>
          [uses.resolver.imports.resolve(path, specifier)].flatMap((found) => (typeof found === "object" ? found : [])),
        ),
      ];
    });
    return closure(entries, new Map([...links.graph].map(([file, { reexports }]) => [file, reexports])));
  });

  /** Whether a language's code here is a library: it has a manifest, and no route, page or program of its own. */
  readonly #isLibrary = memoized((language: ReturnType<typeof languageOf>): boolean => {
    const { sources, uses } = this.#version;
    const isOwn = (path: string): boolean => languageOf(path) === language && !isTestCode(path) && !LOADED.test(path);
    const hasManifest = sources.files.some(({ path }) => isOwn(path) && classify(path)?.kind.role === "manifest");
    const programs = ["main", "Main"].flatMap((name) => uses.resolver.pathsWith("defines", name));
    return hasManifest && ![...this.#served.files, ...programs].some(isOwn);
  });

  /** Whether something outside may load a file and use what it exports. */
  readonly isLoaded = memoized((file: FileTable): boolean => {
    const { path, head } = file;
    const { uses, read, sources } = this.#version;
    if (isTestCode(path) || LOADED.test(path) || head.gap || GENERATED.test(read(path).slice(0, 600))) return true;
    if (!head.exports) return false;
    if (this.#served.files.has(path) || this.#published(0).has(path)) return true;
    // Frameworks and tools look beside a package's manifest and its pages, for files with names of their own choosing.
    const folder = dirOf(path);
    const isTop = [folder, dirOf(folder)].some(
      (each, at) =>
        (at === 0 || baseOf(folder) === "src") &&
        sources.having("package").some((manifest) => dirOf(manifest.path) === each),
    );
    const isConventional = isTop
      ? /[.-]config\.|^\.|^(?:index|main|app|server|middleware|proxy|instrumentation|hooks|entry)\b/.test(baseOf(path))
      : this.#served.pageFolders.has(folder) && /^[a-z_+]/.test(baseOf(path));
    return isConventional && uses.resolver.imports.importersOf(path).length === 0;
  });

  /** Whether a member may be called through a base, by a library, or by a name that follows a convention. */
  #isCalledBack(member: Declared): boolean {
    const { resolver } = this.#version.uses;
    const { name, exported, abstract } = member.definition;
    const owners = ownersOf(resolver, member);
    const stem = looseName(name.replace(/^(?:get|set|is)(?=[A-Z_])/, ""));
    const isPublic = exported === true || member.parent?.definition.kind === "extension";
    return (
      abstract === true ||
      owners.length === 0 ||
      (isPublic && wordCount(name) < 2) ||
      /\boverride\b/.test(member.definition.signature) ||
      owners.some(
        (owner) =>
          opennessOf(resolver, owner) === "dynamic" ||
          (opennessOf(resolver, owner) === "library" && !/\bprivate\b|^#/.test(member.definition.signature)) ||
          (isPublic && member.definition.owner !== undefined && wordCount(name) < 3) ||
          [...supertypesOf(resolver, owner)].some(({ children }) =>
            children.some((each) => each !== member && looseName(each.definition.name) === stem),
          ),
      )
    );
  }

  /** Whether a symbol counts as used even if no code names it. */
  has(symbol: Declared): boolean {
    const { file, definition, parent } = symbol;
    const { name, kind, exported } = definition;
    const { read } = this.#version;
    const language = languageOf(file.path);
    if (
      !JUDGED.test(kind) ||
      definition.generated ||
      definition.implicit ||
      ENTRY.test(name) ||
      language?.builtInMembers?.test(name) ||
      this.#served.names.has(name)
    )
      return true;
    // A method of an object that a call is given, or that lies within another, is an option that a library calls.
    const isOption = parent && !isType(parent) && (parent.parent || /\(|^default\b/.test(parent.definition.signature));
    if (isOption || COPIED.test(file.path)) return true;
    if (this.isLoaded(file) && (exported || !file.head.exports || isTestCode(file.path))) return true;
    if (exported && !file.head.exports && this.#isLibrary(language) && !file.path.includes("internal/")) return true;
    const decorated = (each: Declared): boolean =>
      firstLine(each) < each.definition.line ||
      read(file.path)
        .split("\n", each.definition.line)
        .slice(-2)
        .some((text) => DECORATOR.test(text));
    // A decorator registers what it marks, and a variable may be set for its effect or read by a framework.
    if (decorated(symbol) || (kind === "variable" && !file.head.exports) || (parent && kind !== "method")) return true;
    if (isType(symbol)) {
      const isInherited = kind === "class" && (definition.bases?.length ?? 0) > 0;
      return (
        isInherited ||
        symbol.children.some(
          (each) =>
            (each.definition.exported && decorated(each)) ||
            ENTRY.test(each.definition.name) ||
            each.definition.owner !== undefined,
        )
      );
    }
    return !isTopLevel(symbol) && this.#isCalledBack(symbol);
  }
}

/** Whether a file is a package's target, or the source from which a build makes that. */
function isTarget(path: string, target: string): boolean {
  const stem = (each: string): string =>
    each.replace(/(?:\.d)?\.[cm]?[jt]sx?$/, "").replace(/(?<=^|\/)(?:dist|lib|build|out|src|esm|cjs)\//g, "");
  const [start = "", end] = stem(target).split("*");
  return end === undefined
    ? stem(path) === start || stem(path) === `${start}/index`
    : stem(path).startsWith(start) && stem(path).endsWith(end);
}
