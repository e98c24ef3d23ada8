// Reduces commits to what a search needs of them.
import { extensionOf } from "../../../base/files/paths.ts";
import type { History } from "./corpus.ts";
import { keyOf, termSplitter } from "./terms.ts";

/** A commit's subject, and the files that it changed. */
export interface Commit {
  subject: string;
  paths: string[];
}

/** A commit that changes more files than this says little about any of them. */
const MOST_FILES = 60;

/** A commit this far back counts half as much as the newest towards a file's activity. */
const HALF_WEIGHT_AGE = 50;

/** How much a commit counts for each of so many files that it changed. */
export function shareOf(fileCount: number): number {
  return 1 / Math.sqrt(fileCount);
}

/** A way to divide a project into areas. */
export type Division = keyof History["areas"];

/** The area of a path: its top folder and extension, which tell a back end from a front end, or its folder. */
export const AREAS: Record<Division, (path: string) => string> = {
  layer: (path) => path.slice(0, path.indexOf("/") + 1) + extensionOf(path),
  folder: (path) => /^(?:[^/]+\/){0,4}/.exec(path)?.[0] ?? "",
};

/** How much some commits changed each area. A commit is its files, as indexes of `paths`, and counts 1 in all. */
export function massesOf(commits: readonly number[][], paths: readonly string[], by: Division): Map<string, number> {
  const masses = new Map<string, number>();
  for (const files of commits) {
    for (const file of files) {
      const area = AREAS[by](paths[file] ?? "");
      masses.set(area, (masses.get(area) ?? 0) + 1 / files.length);
    }
  }
  return masses;
}

/** The history of commits, which come newest first. */
export function historyOf(all: readonly Commit[]): History {
  const termsOf = termSplitter();
  const files = new Map<string, { index: number; activity: number; length: number }>();
  const telling = all.filter(({ paths }) => paths.length > 0 && paths.length <= MOST_FILES);
  const commits = telling.map(({ subject, paths }, age): History["commits"][number] => {
    const keys = termsOf(subject).map(keyOf);
    const indexes = paths.map((path) => {
      const file = files.get(path) ?? { index: files.size, activity: 0, length: 0 };
      file.activity += shareOf(paths.length) / (1 + age / HALF_WEIGHT_AGE);
      file.length += shareOf(paths.length) * keys.length;
      files.set(path, file);
      return file.index;
    });
    return [keys, indexes];
  });
  const column = (name: "activity" | "length"): number[] =>
    [...files.values()].map((file) => Number(file[name].toPrecision(3)));
  const [paths, changes] = [[...files.keys()], commits.map(([, indexes]) => indexes)];
  const areas = { layer: [...massesOf(changes, paths, "layer")], folder: [...massesOf(changes, paths, "folder")] };
  return { paths, activity: column("activity"), lengths: column("length"), areas, commits };
}
