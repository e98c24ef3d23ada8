// What git would know about a folder, read from its files: git itself is never started.

import { dirname, join, resolve } from "node:path";
import { isTrue } from "../files/git-config.ts";
import { trackedPaths } from "../files/git-index.ts";
import type { IgnoreRules } from "../files/ignore-rules.ts";
import { dirOf } from "../files/paths.ts";
import { provesUnchanged, type Stamp, stampOf } from "../files/stamp.ts";
import { once } from "../memoized.ts";
import { sha256 } from "./digest.ts";
import { configPath, readGitConfig, userConfigDir } from "./git-config.ts";
import { Kept } from "./kept.ts";
import { readIfPresent, textIfPresent } from "./read.ts";
import { statusOf } from "./safe-path.ts";

/** The files in the index, and the folders above them with a final `/`. They are listed even if ignored. */
export interface Tracked {
  has(path: string): boolean;
  /** The same for the same paths. */
  digest(): string;
  /** The index file's, which tells without reading it that the paths are as they were. */
  stamp: Stamp | undefined;
}

/** A git work tree. */
export interface Repository {
  top: string;
  /** The folder of this work tree's index, and the one that all work trees share. */
  gitDir: string;
  commonDir: string;
  tracked: Tracked;
  /** Whether only some of the tracked files are checked out. */
  isSparse: boolean;
  /** The user's global ignore file and .git/info/exclude. */
  rules: IgnoreRules | undefined;
}

/** The rules with one more ignore file on top. */
export function stackRules(outer: IgnoreRules | undefined, base: string, file: string): IgnoreRules | undefined {
  const text = textIfPresent(file);
  return text === "" ? outer : { base, text, outer, ignoreCase: outer?.ignoreCase };
}

/** Where git keeps its data for a work tree that starts at this folder. A `.git` with no HEAD makes none. */
export function gitDirOf(top: string): string | undefined {
  const marker = join(top, ".git");
  if (!statusOf(marker)) return undefined;
  // In a linked work tree or a submodule, .git is a file that names the real folder.
  const named = /^gitdir: (.*)/.exec(textIfPresent(marker))?.[1];
  if (named !== undefined) return resolve(top, named);
  return statusOf(join(marker, "HEAD")) && marker;
}

/** The folder that a work tree's git folder shares with the repository's other work trees. */
export function commonDirOf(gitDir: string): string {
  return resolve(gitDir, textIfPresent(join(gitDir, "commondir")).trim());
}

/** The index is read only when it is first asked about. */
function trackedSet(read: () => string[], ignoreCase: boolean, stamp: Stamp | undefined): Tracked {
  const keyOf = (path: string): string => (ignoreCase ? path.toLowerCase() : path);
  const paths = once(read);
  const keys = once(() => {
    const found = new Set<string>();
    for (const path of paths()) {
      const file = keyOf(path);
      found.add(file);
      for (let dir = dirOf(file); dir !== "" && !found.has(`${dir}/`); dir = dirOf(dir)) found.add(`${dir}/`);
    }
    return found;
  });
  return {
    // On macOS the index has a name in NFC where the disk may have it in NFD.
    has: (path) => keys().has(keyOf(path)) || keys().has(keyOf(path.normalize())),
    digest: once(() => sha256(paths().join("\0"))),
    stamp,
  };
}

const keptIndexes = new Kept<Map<string, Tracked>>();

function trackedIn(gitDir: string, idBytes: number, ignoreCase: boolean): Tracked {
  const indexes = keptIndexes.get("") ?? keptIndexes.set("", new Map());
  const [key, now] = [`${gitDir} ${idBytes} ${ignoreCase}`, Date.now()];
  const [known, status] = [indexes.get(key), statusOf(join(gitDir, "index"))];
  const stamp = status?.isFile() ? stampOf(status, now) : undefined;
  if (known?.stamp && stamp && provesUnchanged(known.stamp, stamp)) return known;
  const tracked = trackedSet(
    () => trackedPaths((name) => readIfPresent(join(gitDir, name)), idBytes),
    ignoreCase,
    stamp,
  );
  if (stamp) indexes.set(key, tracked);
  return tracked;
}

/** The repository whose work tree starts at this folder, if there is one. */
export function repositoryAt(top: string): Repository | undefined {
  const gitDir = gitDirOf(top);
  if (gitDir === undefined) return undefined;
  const commonDir = commonDirOf(gitDir);
  const config = readGitConfig(gitDir, commonDir);
  const ignoreCase = isTrue(config.get("core.ignorecase"));
  const tracked = trackedIn(gitDir, config.get("extensions.objectformat") === "sha256" ? 32 : 20, ignoreCase);
  const globalFile = configPath(top, config.get("core.excludesfile") ?? join(userConfigDir(), "ignore"));
  const global = stackRules(
    ignoreCase ? { base: "", text: "", outer: undefined, ignoreCase } : undefined,
    "",
    globalFile,
  );
  const isSparse = isTrue(config.get("core.sparsecheckout"));
  return { top, gitDir, commonDir, tracked, isSparse, rules: stackRules(global, "", join(commonDir, "info/exclude")) };
}

/** The repository that holds this folder, if any. */
export function repositoryAround(folder: string): Repository | undefined {
  return repositoryAt(folder) ?? (dirname(folder) === folder ? undefined : repositoryAround(dirname(folder)));
}
