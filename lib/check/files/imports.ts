// The imports whose module is not there.
import { baseOf, dirOf, extensionOf, joinPath } from "../../base/files/paths.ts";
import { classify, isTestCode } from "../../languages/list.ts";
import { MISSING } from "../../model/modules.ts";
import { type Comparison, has, isWhole, type Version } from "../comparison.ts";
import type { Problem } from "../finding.ts";
import { isExpected } from "../symbols/expected.ts";
import { isTranslated } from "../symbols/substitutes.ts";

type Imported = { file: string; line: number; specifier: string };

function importsIn({ sources }: Version, file: string): Imported[] {
  const { imports = [], exports = [], stars = [] } = sources.wiringOf(file);
  const passedOn = exports.flatMap(([, line, , from]) => (from === undefined ? [] : [[from, line] as const]));
  return [...imports, ...passedOn, ...stars].map(([specifier, line]) => ({ file, line, specifier }));
}

function missingIn({ links }: Version, file: string): Imported[] {
  const missing = links.graph.get(file)?.missing ?? [];
  return missing.flatMap(([specifier, line]) => (specifier.includes("\n") ? [] : { file, line, specifier }));
}

/** Of some missing imports, those that no build can be meant to make: git ignores no file that they could name. */
async function notGenerated(version: Version, imports: readonly Imported[]): Promise<(Problem & Imported)[]> {
  const candidatesOf = ({ file, specifier }: Imported): string[] => {
    const path = /^\.\.?\//.test(specifier) ? specifier : specifier.replace(/^(?:[@~#$]\w*\/|\.+)/, "");
    // Where an alias or a package's name leads is not known, so every folder above is tried.
    const folders =
      path === specifier && path.startsWith(".")
        ? [dirOf(file)]
        : file.split("/").map((_, at, all) => all.slice(0, at).join("/"));
    const names = path.includes("/") ? [path] : [path, path.replaceAll(".", "/")];
    return folders
      .flatMap((folder) => names.map((name) => joinPath(folder, name)))
      .flatMap((base) =>
        [base, `${base}/index`].flatMap((stem) => [stem, stem + extensionOf(file), `${stem}.js`, `${stem}.ts`]),
      )
      .filter((each) => each !== "" && !each.startsWith(".."));
  };
  const ignored = await version.ignored([...new Set(imports.flatMap(candidatesOf))]);
  return imports
    .filter((each) => !candidatesOf(each).some((path) => ignored.has(path)))
    .map(({ file, line, specifier }) => ({
      file,
      line,
      specifier,
      message: `\`${specifier}\` is not among the project's files.`,
    }));
}

/** The imports of a whole version that lead nowhere. */
export function absentImports(version: Version): Promise<Problem[]> {
  const files = [...version.links.graph.keys()].filter((file) => !isTestCode(file));
  return notGenerated(
    version,
    files.flatMap((file) => missingIn(version, file)).filter((each) => !isExpected(version, each)),
  );
}

/** The imports that led to a file and no longer do, and the new ones that never did. */
export async function lostImports(comparison: Comparison): Promise<Problem[]> {
  const { before, after, changed } = comparison;
  if (before.links.graph === after.links.graph) return [];
  const paths = [...changed.keys()];
  const [gone, added] = [paths.filter((path) => !has(after, path)), paths.filter((path) => !has(before, path))];
  const manifest = paths.find((path) => /^(?:manifest|data)$/.test(classify(path)?.kind.role ?? ""));
  const rewired = [...new Set([...before.links.graph.keys(), ...paths])].filter(
    (file) =>
      has(after, file) && before.links.graph.get(file) !== after.links.graph.get(file) && isWhole(comparison, file),
  );
  const [lost, unheardOf]: [Problem[], Imported[]] = [[], []];
  for (const file of rewired) {
    // A file that has moved kept its imports as they were.
    const origin = has(before, file) ? file : (gone.find((path) => baseOf(path) === baseOf(file)) ?? file);
    const wasMissing = new Set(missingIn(before, origin).map(({ specifier }) => specifier));
    const isMissing = new Set(missingIn(after, file).map(({ specifier }) => specifier));
    if (gone.length === 0 && isMissing.size === 0) continue;
    for (const each of importsIn(after, file)) {
      const { line, specifier } = each;
      const now = after.uses.resolver.imports.resolve(file, specifier);
      if (typeof now === "object" || wasMissing.has(specifier)) continue;
      const old = before.uses.resolver.imports.resolve(origin, specifier);
      const [target] = typeof old === "object" ? old.filter((path) => has(before, path)) : [];
      if (target === undefined) {
        if (isMissing.has(specifier)) unheardOf.push(each);
        continue;
      }
      const isGone = !has(after, target);
      // What is no longer the project's may be a package's. Only an import that is spelt out can be told from a name.
      const isSpelt = JSON.stringify(after.uses.resolver.file(file)?.head.imports ?? []).includes(
        JSON.stringify(["import", specifier]),
      );
      if (now !== MISSING && !(isGone && isSpelt)) continue;
      const moved = added.find((path) => baseOf(path) === baseOf(target));
      const fate = isGone ? `which is gone.${moved ? ` Did it move to ${moved}?` : ""}` : "and no longer does.";
      const cause = { file: isGone ? target : changed.has(file) ? file : (manifest ?? file), line: 1 };
      const isSupplied = (now !== MISSING && manifest !== undefined) || isTranslated(comparison, target);
      const guess = isSupplied || isExpected(after, each);
      lost.push({ file, line, message: `\`${specifier}\` led to ${target}, ${fate}`, cause, guess });
    }
  }
  const absent = await notGenerated(after, unheardOf);
  // Where an alias or a computed path leads is not sure, and a test may import a fixture that it writes.
  const isSure = (each: Imported): boolean =>
    /^\.(?!.*(?:[$+!]|\.gen\b|generated))/.test(each.specifier) &&
    after.read(each.file).includes(each.specifier) &&
    !isTestCode(each.file) &&
    !isExpected(after, each);
  return [...lost, ...absent.map((each) => ({ ...each, cause: each, guess: !isSure(each) }))];
}
