// The configuration that git would use in a repository, from the same files and variables, in the same order.
import { dirname, join, resolve } from "node:path";
import { type ConfigEntry, isTrue, parseGitConfig } from "../files/git-config.ts";
import { compilePatterns } from "../files/ignore-rules.ts";
import { textIfPresent } from "./read.ts";

// git's own limit, which also ends a cycle.
const MAX_INCLUDE_DEPTH = 10;

const home = (): string => process.env.HOME ?? "/";

/** A path from a setting, with `~` as the home folder. */
export function configPath(base: string, path: string): string {
  return resolve(base, path.replace(/^~(?=\/)/, home));
}

/** The folder of the user's own git files. */
export function userConfigDir(): string {
  return join(process.env.XDG_CONFIG_HOME || join(home(), ".config"), "git");
}

/** Whether the condition of an `includeIf` in this file is met. One on remotes never is. */
function isMet(condition: string, file: string, gitDir: string): boolean {
  const [, kind, written = ""] = /^(gitdir|gitdir\/i|onbranch):(.*)/.exec(condition) ?? [];
  const pattern = written.endsWith("/") ? `${written}**` : written;
  if (kind === "onbranch") {
    const branch = /^ref: refs\/heads\/(.*)/.exec(textIfPresent(join(gitDir, "HEAD")))?.[1];
    return branch !== undefined && compilePatterns([`/${pattern}`]).ignores(branch);
  }
  const anchored = /^[~.]?\//.test(pattern) ? configPath(dirname(file), pattern) : `**/${pattern}`;
  return kind !== undefined && compilePatterns([anchored], kind === "gitdir/i").ignores(gitDir.slice(1));
}

function readConfigFile(file: string, gitDir: string, depth = 0): ConfigEntry[] {
  return parseGitConfig(textIfPresent(file)).flatMap(([key, value]): ConfigEntry[] => {
    const condition = /^includeif\.(.*)\.path$/.exec(key)?.[1];
    const includes = key === "include.path" || (condition !== undefined && isMet(condition, file, gitDir));
    if (!includes || depth >= MAX_INCLUDE_DEPTH) return [[key, value]];
    return readConfigFile(configPath(dirname(file), value), gitDir, depth + 1);
  });
}

function fromEnvironment(): ConfigEntry[] {
  const { env } = process;
  return Object.keys(env).flatMap((name): ConfigEntry[] => {
    const index = /^GIT_CONFIG_KEY_(\d+)$/.exec(name)?.[1];
    if (!(Number(index) < Number(env.GIT_CONFIG_COUNT))) return [];
    return [[env[name]?.toLowerCase() ?? "", env[`GIT_CONFIG_VALUE_${index}`] ?? ""]];
  });
}

/** Each setting's last value. `gitDir` is the work tree's own folder, and `commonDir` the one that all share. */
export function readGitConfig(gitDir: string, commonDir: string): ReadonlyMap<string, string> {
  const { GIT_CONFIG_NOSYSTEM, GIT_CONFIG_SYSTEM, GIT_CONFIG_GLOBAL } = process.env;
  const read = (...files: string[]): ConfigEntry[] => files.flatMap((file) => readConfigFile(file, gitDir));
  const userFiles = [join(userConfigDir(), "config"), join(home(), ".gitconfig")];
  const local = read(join(commonDir, "config"));
  return new Map([
    ...(isTrue(GIT_CONFIG_NOSYSTEM) ? [] : read(GIT_CONFIG_SYSTEM ?? "/etc/gitconfig")),
    ...(GIT_CONFIG_GLOBAL === undefined ? read(...userFiles) : read(GIT_CONFIG_GLOBAL)),
    ...local,
    ...(isTrue(new Map(local).get("extensions.worktreeconfig")) ? read(join(gitDir, "config.worktree")) : []),
    ...fromEnvironment(),
  ]);
}
