// The links of documents whose file or heading is not there.

import { baseOf, dirOf, joinPath } from "../../base/files/paths.ts";
import { memoized, weaklyMemoized } from "../../base/memoized.ts";
import { classify, isTestCode } from "../../languages/list.ts";
import { ANCHOR } from "../../model/dispatch.ts";
import type { Link } from "../../model/facts.ts";
import { MISSING } from "../../model/modules.ts";
import { linkResolver } from "../../patch/documents.ts";
import { pathsOf } from "../../patch/resolve-map.ts";
import { type Comparison, has, type Version } from "../comparison.ts";
import type { Problem } from "../finding.ts";

const resolverOf = weaklyMemoized(linkResolver);

const isDocument = (path: string): boolean => classify(path)?.kind.role === "document" && !isTestCode(path);

function linksIn({ sources }: Version, file: string): Link[] {
  return sources.byPath.get(file)?.outline.document?.links ?? [];
}

/** Sites spell a heading's anchor in many ways, which all keep its letters and digits. */
function looseAnchor(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/^user-content-|[^\p{L}\p{N}]/gu, "");
}

function anchorSignals({ uses: { resolver } }: Version, path: string, role: string): { name: string; line: number }[] {
  const file = resolver.file(path);
  return ((file && resolver.body(file).signals) ?? [])
    .filter((signal) => signal.channel === ANCHOR && signal.role === role)
    .flatMap(({ names, line }) => names.map((name) => ({ name, line })));
}

/** Returns the function that gives the line of each of a document's anchors. A heading that repeats is numbered. */
function anchorFinder(version: Version): (path: string) => Map<string, number> {
  return memoized((path: string) => {
    const headings = version.sources.byPath.get(path)?.outline.document?.headings ?? [];
    const numbered = [...Map.groupBy(headings, ([text]) => looseAnchor(text))].flatMap(([anchor, same]) =>
      same.map(([, , line], at): [string, number] => [anchor + (at || ""), line]),
    );
    const given = anchorSignals(version, path, "handles").map(({ name, line }): [string, number] => [
      looseAnchor(name),
      line,
    ]);
    return new Map([["top", 1], ...numbered, ...given]);
  });
}

/** A document's links to anchors that a document lacks. */
function danglingAnchors(
  version: Version,
  file: string,
  anchorsOf: (path: string) => Map<string, number>,
): (Problem & { target: string; anchor: string })[] {
  return anchorSignals(version, file, "sends").flatMap(({ name, line }) => {
    const at = name.lastIndexOf("#");
    const [path, anchor] = [name.slice(0, at), looseAnchor(name.slice(at + 1))];
    const target = path === "" ? file : resolverOf(version.sources)(file, [path, line]);
    if (
      typeof target !== "string" ||
      !isDocument(target) ||
      /^(?:l\d+)*$/.test(anchor) ||
      anchorsOf(target).has(anchor)
    )
      return [];
    return { file, line, target, anchor, message: `${target} has no heading for \`${name.slice(at)}\`.` };
  });
}

/** Of some links to no file, those whose file git does not ignore. */
async function notGenerated(version: Version, links: readonly [file: string, link: Link][]): Promise<Problem[]> {
  const pathOf = ([file, [target]]: [string, Link]): string =>
    joinPath(target.startsWith("/") ? "" : dirOf(file), target);
  const ignored = await version.ignored(links.map(pathOf).filter((path) => path !== "" && !path.startsWith("..")));
  return links
    .filter((each) => !ignored.has(pathOf(each)))
    .map(([file, [target, line]]) => ({ file, line, message: `\`${target}\` is not among the project's files.` }));
}

/** The links of a whole version that lead nowhere. */
export async function absentLinks(version: Version): Promise<Problem[]> {
  const documents = pathsOf(version.sources).filter(isDocument);
  const anchorsOf = anchorFinder(version);
  const missing = documents.flatMap((file) =>
    linksIn(version, file).flatMap((link): [string, Link][] =>
      resolverOf(version.sources)(file, link) === MISSING ? [[file, link]] : [],
    ),
  );
  return [
    ...(await notGenerated(version, missing)),
    ...documents.flatMap((file) => danglingAnchors(version, file, anchorsOf)),
  ];
}

/** The links that led somewhere and no longer do, and as guesses the new ones that never did. */
export async function lostLinks({ before, after, changed }: Comparison): Promise<Problem[]> {
  const paths = [...changed.keys()];
  const [oldAnchors, newAnchors] = [anchorFinder(before), anchorFinder(after)];
  const hasLost = (path: string): boolean =>
    !has(after, path) ||
    (isDocument(path) && [...oldAnchors(path).keys()].some((anchor) => !newAnchors(path).has(anchor)));
  const documents = (paths.some(hasLost) ? pathsOf(after.sources) : paths).filter(isDocument);
  const [lost, unheardOf]: [Problem[], [string, Link][]] = [[], []];
  for (const file of documents) {
    for (const link of linksIn(after, file)) {
      const now = resolverOf(after.sources)(file, link);
      if (typeof now === "string") continue;
      const old = resolverOf(before.sources)(file, link);
      if (typeof old !== "string") {
        if (now === MISSING && !linksIn(before, file).some(([target]) => target === link[0]))
          unheardOf.push([file, link]);
        continue;
      }
      const moved = paths.find((path) => baseOf(path) === baseOf(old) && !has(before, path));
      const message = `\`${link[0]}\` led to ${old}, which is gone.${moved ? ` Did it move to ${moved}?` : ""}`;
      // A site may redirect a URL of its own.
      lost.push({
        file,
        line: link[1],
        message,
        cause: { file: old, line: 1 },
        guess: now !== MISSING || link[0].startsWith("/"),
      });
    }
    const known = memoized(() => new Set(danglingAnchors(before, file, oldAnchors).map(({ message }) => message)));
    for (const { target, anchor, ...problem } of danglingAnchors(after, file, newAnchors)) {
      const line = oldAnchors(target).get(anchor);
      if (line !== undefined) lost.push({ ...problem, cause: { file: target, line } });
      else if (changed.has(file) && !known(0).has(problem.message))
        lost.push({ ...problem, cause: problem, guess: true });
    }
  }
  return [...lost, ...(await notGenerated(after, unheardOf)).map((each) => ({ ...each, cause: each, guess: true }))];
}
