// The imports and calls that a change adds. These can be wrong though nothing was taken away.
import { isTerm } from "../../analysis/extract/terms.ts";
import { baseOf, dirOf, extensionOf, joinPath } from "../../base/files/paths.ts";
import { languageOf } from "../../languages/list.ts";
import { usedName } from "../../query/index/rows.ts";
import { looseName, nameDistance, nearest } from "../../query/near.ts";
import type { Site } from "../../query/symbols/meaning.ts";
import { membersOf } from "../../query/symbols/members.ts";
import type { FileTable } from "../../query/symbols/table.ts";
import { is } from "../../query/symbols/values.ts";
import { type Comparison, has, type Version } from "../comparison.ts";
import type { Problem } from "../finding.ts";
import { isExpected } from "./expected.ts";
import { changedTables } from "./losses.ts";

/** The calls of a name with some arguments that no changed file made before. Code that has only moved is not new. */
export function newCalls(comparison: Comparison): Site[] {
  const tables = changedTables(comparison);
  const callsIn = ({ uses }: Version, file: FileTable): Site[] =>
    file.head.gap
      ? []
      : uses.resolver
          .body(file)
          .references.flatMap((reference) =>
            reference.arguments && !isTerm("class", reference.term) ? { file, reference } : [],
          );
  const keyOf = ({ file, reference }: Site): string =>
    JSON.stringify([usedName(reference, file.head.definitions), reference.arguments]);
  const known = new Set(
    tables.flatMap(([old]) => (has(comparison.before, old.path) ? callsIn(comparison.before, old) : [])).map(keyOf),
  );
  return tables
    .flatMap(([, now]) => (has(comparison.after, now.path) ? callsIn(comparison.after, now) : []))
    .filter((site) => !known.has(keyOf(site)));
}

/** A name that a file imports from one of the project's modules, which lacks it. */
interface BadImport {
  file: string;
  line: number;
  name: string;
  module: FileTable;
}

function badImportsIn({ uses: { resolver } }: Version, file: FileTable): BadImport[] {
  return [...(file.head.imports ?? []), ...(file.head.exports ?? [])].flatMap(({ term, line }) => {
    const [from, other] = isTerm("get", term) ? resolver.evaluate(term[1], { file, at: undefined }) : [];
    if (!isTerm("get", term) || other !== undefined || !is("module", from) || from.paths.length !== 1) return [];
    const module = resolver.file(from.paths[0] ?? "");
    return module && membersOf(resolver, from, term[2]).length === 0
      ? { file: file.path, line, name: term[2], module }
      : [];
  });
}

/** Whether all that a module gives is spelt out in it. A derived type is named after the one that it is made from. */
function isPlain({ read, sources }: Version, { module, name }: BadImport): boolean {
  const text = read(module.path);
  const names = (module.head.exports ?? module.head.definitions).map((each) => each.name);
  const isDerived = /\bderive\(/.test(text) && names.some((each) => name.includes(each) || each.includes(name));
  const isCompiledBeside = sources.under(dirOf(module.path)).some(({ path }) => baseOf(path).startsWith(`${name}.`));
  return (
    !module.head.gap &&
    (names.length > 0 || languageOf(module.path)?.isPackageIndex?.(module.path) === true) &&
    module.head.reexports?.every((term) => isTerm("import", term)) !== false &&
    !module.head.definitions.some(({ namespace }) => namespace !== undefined) &&
    !languageOf(module.path)?.makesNames?.test(text) &&
    !/\.(?:vue|svelte|astro|mdx)$/.test(module.path) &&
    !isDerived &&
    !isCompiledBeside
  );
}

/** The new imports of names that a module of the project does not have, and did not have. */
export async function unheardOfNames(comparison: Comparison, lost: ReadonlyMap<string, unknown>): Promise<Problem[]> {
  const { before, after } = comparison;
  const tables = changedTables(comparison);
  const bad = tables.flatMap(([, now]) => badImportsIn(after, now)).filter(({ name }) => !lost.has(name));
  if (bad.length === 0) return [];
  const known = new Set(tables.flatMap(([old]) => badImportsIn(before, old)).map(({ name }) => name));
  const fresh = bad.filter((each) => !known.has(each.name) && isPlain(after, each) && !isExpected(after, each));
  // A package's module may be one that a build makes.
  const submodule = ({ module, name }: BadImport): string =>
    joinPath(dirOf(module.path), name + extensionOf(module.path));
  const ignored = await after.ignored(fresh.map(submodule));
  return fresh
    .filter((each) => !ignored.has(submodule(each)))
    .map(({ file, line, name, module }) => {
      const isThere = new RegExp(`(?<![\\w$])${name.replaceAll("$", "\\$")}(?![\\w$])`).test(after.read(module.path));
      const isHidden =
        module.head.exports !== undefined && module.named.has(name) && after.read(module.path).includes("export ");
      const given = (module.head.exports ?? module.head.definitions).map((each) => each.name);
      const [near] = isHidden ? [] : nearest(given, (each) => nameDistance(looseName(name), looseName(each)));
      const message = `${module.path} ${isHidden ? "does not export" : "has no"} \`${name}\`.${near ? ` Did you mean \`${near}\`?` : ""}`;
      return { file, line, message, cause: { file, line }, guess: isThere && !isHidden };
    });
}
