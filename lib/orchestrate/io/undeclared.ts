// Finds the project's files that a step changed outside its `modifies`.
import { isAbsolute, join, normalize, resolve } from "node:path";
import { ancestorsOf } from "../../base/files/paths.ts";
import { SECRET_FILE } from "../../base/files/skipped.ts";
import { provesUnchanged } from "../../base/files/stamp.ts";
import type { Project } from "../../base/io/project.ts";
import { pathFromRoot, realLocation } from "../../base/io/safe-path.ts";
import { globMatcher, looksLikeGlob } from "../../hash/io/select.ts";
import { listProject } from "../../hash/io/walk.ts";
import { currentStamp, readSource, type Source } from "../../patch/io/read-source.ts";
import { readingsOf } from "../writes.ts";

/** The project's files by path, but for those that are ignored or that freshmap wrote. */
export type Tree = ReadonlyMap<string, Pick<Source, "stamp" | "hash">>;

/** The files as they are now. One that is as in the `earlier` tree is not read again. */
export function readTree(project: Project, earlier: Tree | undefined): Tree {
  const { files, skipped } = listProject(project);
  const secrets = skipped.flatMap(({ path, reason }) => (reason === SECRET_FILE ? path : []));
  const tree = new Map<string, Pick<Source, "stamp" | "hash">>();
  const now = Date.now();
  for (const path of [...files, ...secrets]) {
    const absolute = join(project.root, path);
    const [known, stamp] = [earlier?.get(path), currentStamp(absolute, now)];
    if (!stamp) continue;
    try {
      const source = known && provesUnchanged(known.stamp, stamp) ? known : readSource(absolute, 0);
      if (source) tree.set(path, source);
    } catch {
      tree.set(path, { stamp, hash: `unreadable since ${stamp.ctime}` });
    }
  }
  return tree;
}

/** The files that were added, changed or removed between two trees. */
export function changedBetween(before: Tree, after: Tree): string[] {
  const paths = new Set([...before.keys(), ...after.keys()]);
  return [...paths].filter((path) => before.get(path)?.hash !== after.get(path)?.hash).sort();
}

/** The paths that none of the declared files, folders and globs covers. */
export async function outside(root: string, paths: readonly string[], declared: readonly string[]): Promise<string[]> {
  const readings = declared.flatMap(readingsOf).flatMap((each) => {
    const absolute = isAbsolute(each) ? normalize(each) : resolve(root, each);
    return [absolute, realLocation(absolute)].flatMap((place) => pathFromRoot(root, place)?.normalize() ?? []);
  });
  const matchers = await Promise.all(readings.filter(looksLikeGlob).map(globMatcher));
  const isDeclared = (place: string): boolean =>
    readings.includes(place.normalize()) || (place !== "" && matchers.some((matches) => matches(place)));
  return paths.filter((path) => ![path, ...ancestorsOf(path), ""].some(isDeclared));
}
