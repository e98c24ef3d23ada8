// Reads every protected file, ignored or not, through any links.
import { readdirSync, readlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { causeOf, Failure } from "../../base/failure.ts";
import type { Project } from "../../base/io/project.ts";
import { readWhole } from "../../base/io/read.ts";
import { pathFromRoot, realLocation, statusOf } from "../../base/io/safe-path.ts";
import { spellingIn } from "../../hash/io/select.ts";
import { contains, type ProtectedFiles, protectedPaths } from "../protection.ts";
import { readingsOf } from "../writes.ts";

const MAX_FILES = 20_000;
const MAX_BYTES = 64 * 1024 * 1024;

function speltAsOnDisk(absolute: string): string {
  return statusOf(absolute)
    ? absolute
    : absolute.split("/").reduce((dir, name) => join(dir, spellingIn(dir, name)), "/");
}

/** A project's protected paths. `/lib` beside its own `lib` is spelt as in .gitignore, and does not mean the system's. */
export function protectedPathsOf({ root, settings }: Project): string[] {
  return protectedPaths(settings).map((path) => (path.startsWith("/") && statusOf(root + path) ? `.${path}` : path));
}

/** The absolute paths that protected paths name, whether or not anything is there. */
export function protectedRoots(root: string, paths: readonly string[]): string[] {
  return [...new Set(paths.flatMap(readingsOf).map((path) => speltAsOnDisk(resolve(root, path))))];
}

/** A path as messages show it: from the root if it lies in the project. */
export function shownPath(root: string, absolute: string): string {
  return (pathFromRoot(root, absolute) ?? absolute) || ".";
}

/** An absolute path with the links among its folders followed, but not one at its end. */
function ownLocation(absolute: string): string {
  return join(realLocation(dirname(absolute)), basename(absolute));
}

/** An absolute path, and where its links lead. */
export function placesOf(absolute: string): string[] {
  return [absolute, ownLocation(absolute), realLocation(absolute)];
}

/** A test of whether a path, absolute or from the root, is protected or leads to what is. */
export function protectionTest(project: Project): (path: string) => boolean {
  const zones = protectedRoots(project.root, protectedPathsOf(project)).flatMap(placesOf);
  return (path) => placesOf(resolve(project.root, path)).some((place) => zones.some((zone) => contains(zone, place)));
}

/** The protected files and links as they are now. */
export function readProtectedFiles(root: string, paths: readonly string[]): ProtectedFiles {
  const files = new Map<string, ProtectedFiles[number]>();
  const entered = new Set<string>();
  let bytes = 0;
  const visit = (absolute: string, outer: readonly string[]): void => {
    const status = statusOf(absolute);
    if (!status) return;
    const real = realLocation(absolute);
    const target = statusOf(real);
    const places = [...new Set([absolute, ...outer, ownLocation(absolute), real])];
    const link = status.isSymbolicLink() ? `link to ${readlinkSync(absolute)}, ` : "";
    const path = shownPath(root, absolute);
    const file: ProtectedFiles[number] = { path, places, kind: `${link}mode ${target?.mode.toString(8) ?? "none"}` };
    if (link || !target?.isDirectory()) files.set(path, file);
    if (target?.isFile()) bytes += target.size;
    if (files.size + entered.size > MAX_FILES || bytes > MAX_BYTES) {
      const message = `The protected paths hold more than ${MAX_FILES} files or ${MAX_BYTES >> 20} MiB. Protect less.`;
      throw new Failure("limit_exceeded", message, { path });
    }
    let names: string[] = [];
    try {
      if (target?.isFile()) file.content = readWhole(real).toString("base64");
      else if (target?.isDirectory() && !entered.has(real)) {
        entered.add(real);
        names = readdirSync(real).sort();
      }
    } catch (error) {
      files.set(path, { ...file, kind: `${file.kind}, changed at ${target?.ctimeMs}: ${causeOf(error)}` });
    }
    const inside = (name: string): string[] => places.map((place) => join(place, name));
    for (const name of names) visit(join(absolute, name), inside(name));
  };
  for (const absolute of protectedRoots(root, paths)) visit(absolute, []);
  return [...files.values()];
}
