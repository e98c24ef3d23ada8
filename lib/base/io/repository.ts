// What git would know about a folder, read from its files: git itself is never started.
import { dirname, join, resolve } from "node:path";
import { trackedPaths } from "../files/git-index.ts";
import type { IgnoreRules } from "../files/ignore-rules.ts";
import { dirOf } from "../files/paths.ts";
import { decode } from "../text.ts";
import { readIfPresent } from "./read.ts";
import { statusOf } from "./safe-path.ts";

/** A git work tree. */
export interface Repository {
  top: string;
  /** The folder of this work tree's index, and the one that all work trees share. */
  gitDir: string;
  commonDir: string;
  /** The files in the index, and the folders above them with a final `/`. They are listed even if ignored. */
  tracked: ReadonlySet<string>;
  /** The user's global ignore file and .git/info/exclude. */
  rules: IgnoreRules | undefined;
}

function textOf(path: string): string {
  return decode(readIfPresent(path) ?? new Uint8Array());
}

/** The rules with one more ignore file on top. */
export function stackRules(outer: IgnoreRules | undefined, base: string, file: string): IgnoreRules | undefined {
  const text = textOf(file);
  return text === "" ? outer : { base, text, outer };
}

function globalIgnoreFile(top: string, localConfig: string): string {
  const home = process.env.HOME ?? "/";
  const configDir = join(process.env.XDG_CONFIG_HOME || join(home, ".config"), "git");
  const config = [textOf(join(configDir, "config")), textOf(join(home, ".gitconfig")), localConfig].join("\n");
  const named = [...config.matchAll(/^\s*excludesfile\s*=\s*"?(.*?)"?\s*$/gim)].at(-1)?.[1];
  return named ? resolve(top, named.replace(/^~(?=\/)/, home)) : join(configDir, "ignore");
}

/** Where git keeps its data for a work tree that starts at this folder. A `.git` with no HEAD makes none. */
export function gitDirOf(top: string): string | undefined {
  const marker = join(top, ".git");
  if (!statusOf(marker)) return undefined;
  // In a linked work tree or a submodule, .git is a file that names the real folder.
  const named = /^gitdir: (.*)/.exec(textOf(marker))?.[1];
  if (named !== undefined) return resolve(top, named);
  return statusOf(join(marker, "HEAD")) && marker;
}

/** The repository whose work tree starts at this folder, if there is one. */
export function repositoryAt(top: string): Repository | undefined {
  const gitDir = gitDirOf(top);
  if (gitDir === undefined) return undefined;
  const commonDir = resolve(gitDir, textOf(join(gitDir, "commondir")).trim());
  const config = textOf(join(commonDir, "config"));
  const index = readIfPresent(join(gitDir, "index"));
  const tracked = new Set<string>();
  for (const file of index ? trackedPaths(index, /objectformat\s*=\s*sha256/i.test(config) ? 32 : 20) : []) {
    tracked.add(file);
    for (let dir = dirOf(file); dir !== "" && !tracked.has(`${dir}/`); dir = dirOf(dir)) tracked.add(`${dir}/`);
  }
  const global = stackRules(undefined, "", globalIgnoreFile(top, config));
  return { top, gitDir, commonDir, tracked, rules: stackRules(global, "", join(commonDir, "info/exclude")) };
}

/** The repository that holds this folder, if any. */
export function repositoryAround(folder: string): Repository | undefined {
  return repositoryAt(folder) ?? (dirname(folder) === folder ? undefined : repositoryAround(dirname(folder)));
}
