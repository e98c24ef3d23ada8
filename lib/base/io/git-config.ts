// The configuration that git would use in a repository, from the same files and variables, in the same order.

import { dirname, join, resolve } from "node:path";
import { type ConfigEntry, isTrue, matchesUrl, parseGitConfig } from "../files/git-config.ts";
import { compilePatterns } from "../files/ignore-rules.ts";
import { textIfPresent } from "./read.ts";
import { statusOf } from "./safe-path.ts";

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

/** What the conditions of `includeIf` ask about. */
interface Subject {
  gitDir: string;
  /** The URLs of the remotes, wherever they are configured. */
  remotes: readonly string[];
}

function branchOf(gitDir: string): string | undefined {
  const branch = /^ref: refs\/heads\/(.*)/.exec(textIfPresent(join(gitDir, "HEAD")))?.[1];
  if (branch !== ".invalid") return branch;
  // With reftable, HEAD is a stub and only git can read the real one.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { stdout } = spawnSync("git", ["--git-dir", gitDir, "symbolic-ref", "--quiet", "HEAD"], { encoding: "utf8" });
  return /^refs\/heads\/(.*)/.exec(stdout ?? "")?.[1];
}

/** Whether the condition of an `includeIf` in this file is met. */
function isMet(condition: string, file: string, { gitDir, remotes }: Subject): boolean {
  const [, kind, written = ""] = /^(gitdir|gitdir\/i|onbranch|hasconfig:remote\.\*\.url):(.*)/.exec(condition) ?? [];
  if (kind?.startsWith("hasconfig")) return remotes.some((url) => matchesUrl(written, url));
  const pattern = written.endsWith("/") ? `${written}**` : written;
  if (kind === "onbranch") {
    const branch = branchOf(gitDir);
    return branch !== undefined && compilePatterns([`/${pattern}`]).ignores(branch);
  }
  const anchored = /^[~.]?\//.test(pattern) ? configPath(dirname(file), pattern) : `**/${pattern}`;
  return kind !== undefined && compilePatterns([anchored], kind === "gitdir/i").ignores(gitDir.slice(1));
}

function readConfigFile(file: string, subject: Subject, depth = 0): ConfigEntry[] {
  return parseGitConfig(textIfPresent(file)).flatMap(([key, value]): ConfigEntry[] => {
    // Such a setting counts only if its file exists.
    const optional = /^:\(optional\)(.*)/s.exec(value)?.[1];
    if (optional !== undefined && !statusOf(configPath(dirname(subject.gitDir), optional)) && !/^include/.test(key))
      return [];
    const condition = /^includeif\.(.*)\.path$/.exec(key)?.[1];
    const includes = key === "include.path" || (condition !== undefined && isMet(condition, file, subject));
    if (!includes || depth >= MAX_INCLUDE_DEPTH) return [[key, optional ?? value]];
    return readConfigFile(configPath(dirname(file), optional ?? value), subject, depth + 1);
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

function readAll(subject: Subject, commonDir: string): ConfigEntry[] {
  const { GIT_CONFIG_NOSYSTEM, GIT_CONFIG_SYSTEM, GIT_CONFIG_GLOBAL } = process.env;
  const read = (...files: string[]): ConfigEntry[] => files.flatMap((file) => readConfigFile(file, subject));
  const userFiles = [join(userConfigDir(), "config"), join(home(), ".gitconfig")];
  const local = read(join(commonDir, "config"));
  return [
    ...(isTrue(GIT_CONFIG_NOSYSTEM) ? [] : read(GIT_CONFIG_SYSTEM ?? "/etc/gitconfig")),
    ...(GIT_CONFIG_GLOBAL === undefined ? read(...userFiles) : read(GIT_CONFIG_GLOBAL)),
    ...local,
    ...(isTrue(new Map(local).get("extensions.worktreeconfig")) ? read(join(subject.gitDir, "config.worktree")) : []),
    ...fromEnvironment(),
  ];
}

/** Each setting's last value. `gitDir` is the work tree's own folder, and `commonDir` the one that all share. */
export function readGitConfig(gitDir: string, commonDir: string): ReadonlyMap<string, string> {
  const entries = readAll({ gitDir, remotes: [] }, commonDir);
  if (!entries.some(([key]) => key.startsWith("includeif.hasconfig:"))) return new Map(entries);
  const remotes = entries.filter(([key]) => /^remote\..*\.url$/.test(key)).map(([, url]) => url);
  return new Map(readAll({ gitDir, remotes }, commonDir));
}
