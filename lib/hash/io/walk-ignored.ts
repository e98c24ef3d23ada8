// Expands a glob inside a folder that git ignores, such as `dist/*.tgz`.

import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { compilePatterns, DEFAULT_EXCLUDES } from "../../base/files/ignore-rules.ts";
import { childOf } from "../../base/files/paths.ts";
import { SECRET_FILE, unreadable } from "../../base/files/skipped.ts";
import type { Project } from "../../base/io/project.ts";
import { isPrivatePath, pathFromRoot } from "../../base/io/safe-path.ts";
import { type Listing, linkProblem } from "./walk.ts";

/** The matches under a folder, whatever .gitignore says. Excludes and secrets are treated as in any listing. */
export function listIgnored({ root, stateDir, exclude }: Project, folder: string, glob: string): Listing {
  const listing: Listing = { files: [], skipped: [] };
  // By itself tinyglobby takes a folder that it cannot read for an empty one, and drops links without a word.
  const links: string[] = [];
  const readFolder = (absolute: string): Dirent[] => {
    const dir = pathFromRoot(root, absolute) ?? "";
    try {
      const entries = readdirSync(absolute, { withFileTypes: true });
      links.push(...entries.filter((entry) => entry.isSymbolicLink()).map(({ name }) => childOf(dir, name)));
      return entries.filter(({ name }) => !DEFAULT_EXCLUDES.has(name));
    } catch (error) {
      listing.skipped.push(unreadable("folder", dir, error));
      return [];
    }
  };
  const found = globSync(glob.slice(folder.length + 1).replace(/[()]/g, "\\$&"), {
    cwd: join(root, folder),
    dot: true,
    expandDirectories: false,
    followSymbolicLinks: false,
    fs: { readdirSync: readFolder as unknown as typeof readdirSync },
  });
  const excluded = compilePatterns(exclude);
  for (const path of [...found.map((each) => childOf(folder, each)), ...links]) {
    if (excluded.ignores(path) || pathFromRoot(stateDir, join(root, path)) !== undefined) continue;
    const reason = isPrivatePath(path) ? SECRET_FILE : links.includes(path) ? linkProblem(root, path) : undefined;
    if (reason) listing.skipped.push({ path, reason });
    else listing.files.push(path);
  }
  return listing;
}
