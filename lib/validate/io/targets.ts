// Which files a call verifies and why, and which it forgets.

import { isProjectPath, isWithin, joinPath } from "../../base/files/paths.ts";
import { type Skipped, unreadablePaths } from "../../base/files/skipped.ts";
import type { Project } from "../../base/io/project.ts";
import { pathFromRoot, statusOf } from "../../base/io/safe-path.ts";
import { globMatcher, locate, looksLikeGlob, selectFiles } from "../../hash/io/select.ts";
import { type Listing, listProject } from "../../hash/io/walk.ts";
import type { Selector } from "../report.ts";

/** The ways to say what to verify. With none, it is the session's files, or if it has none the whole project. */
export interface TargetOptions {
  /** Paths, folders and globs. */
  paths?: readonly string[] | undefined;
  /** What the command before listed. `scope: "all"` with no `files` is the whole project. */
  input?:
    | { scope?: "all" | "listed" | undefined; files?: readonly string[] | undefined; skipped?: Skipped[] | undefined }
    | undefined;
  /** A request in words. It selects the files it mentions: among those of `input`, if there is one. */
  query?: string | undefined;
  /** What a search selected, even if that is nothing. */
  searched?: Listing | undefined;
}

/** The files to verify, each with the reason it was chosen. */
export interface Targets {
  scope: "all" | "listed";
  chosen: Map<string, Selector>;
  skipped: Skipped[];
}

/** The scope of a call that selects nothing. It is the project only if the session is empty. */
export type Fallback = "nothing" | "session" | "project";

function targetsOf(scope: Targets["scope"], paths: Iterable<string>, why: Selector, skipped: Skipped[] = []): Targets {
  return { scope, chosen: new Map([...paths].map((path) => [path, why])), skipped };
}

async function fromPaths(project: Project, paths: readonly string[], why?: Selector): Promise<Targets> {
  const { files, skipped, named } = await selectFiles(project, paths, why === undefined);
  const chosen = new Map(
    files.map((path): [string, Selector] => [path, why ?? (named.has(path) ? "named" : "pattern")]),
  );
  // An unreadable folder stays among the targets, so that verification fails on it.
  for (const path of unreadablePaths(skipped)) chosen.set(path, why ?? "pattern");
  return { scope: "listed", chosen, skipped: skipped.filter(({ path }) => !chosen.has(path)) };
}

function wholeProject(project: Project, why: Selector): Targets {
  const { files, skipped } = listProject(project);
  return targetsOf("all", files, why, skipped);
}

async function fromInput(project: Project, { input }: TargetOptions): Promise<Targets | undefined> {
  const { scope = "listed", files, skipped = [] } = input ?? {};
  if (!files) return scope === "all" ? wholeProject(project, "input") : undefined;
  // A listing of the whole project needs no resolving, and the loop checks where each path leads.
  if (scope === "all" && files.every(isProjectPath)) return targetsOf(scope, files, "input", skipped);
  const targets = await fromPaths(project, files, "input");
  return { scope, chosen: targets.chosen, skipped: [...skipped, ...targets.skipped] };
}

async function fromQuery(root: string, query: string, among: Targets, loaded: string[]): Promise<Targets> {
  const { mentionedFiles } = await import("../mentions.ts");
  const usable = new Set([...among.chosen.keys(), ...loaded]);
  const unlisted = among.skipped.filter(({ path }) => !usable.has(path));
  const mentioned = new Set(mentionedFiles(query, [...usable, ...unlisted.map(({ path }) => path)], root));
  const files = [...mentioned].filter((path) => usable.has(path));
  const skipped = unlisted.filter(({ path }) => mentioned.has(path));
  return targetsOf("listed", files, "query", skipped);
}

/** Chooses the files to verify. */
export async function chooseTargets(
  project: Project,
  loaded: ReadonlyMap<string, unknown>,
  options: TargetOptions,
  fallback: Fallback,
): Promise<Targets> {
  const { paths, query } = options;
  let found = await fromInput(project, options);
  let whole: Targets | undefined;
  if (query !== undefined) {
    whole = found ?? wholeProject(project, "project");
    const mentioned = await fromQuery(project.root, query, whole, found ? [] : [...loaded.keys()]);
    if (mentioned.chosen.size + mentioned.skipped.length > 0) found = mentioned;
  }
  if (options.searched) {
    const hits = targetsOf("listed", options.searched.files, "search").chosen;
    const skipped = [...(found?.skipped ?? []), ...options.searched.skipped];
    found = { scope: found?.scope ?? "listed", skipped, chosen: new Map([...hits, ...(found?.chosen ?? [])]) };
  }
  if (paths) {
    const { chosen, skipped } = await fromPaths(project, paths);
    const others = found ?? targetsOf("listed", [], "named");
    const all = new Map([...others.chosen, ...chosen]);
    const passedOver = [...others.skipped, ...skipped].filter(({ path }) => !all.has(path));
    return { scope: others.scope, chosen: all, skipped: passedOver };
  }
  if (found) return found;
  if (fallback === "project" && loaded.size === 0) return whole ?? wholeProject(project, "project");
  return targetsOf("listed", fallback === "nothing" ? [] : loaded.keys(), "session");
}

/** The known paths that some paths, folders and globs name. They need not exist, and may lead anywhere by now. */
export async function matchKnown(root: string, args: readonly string[], known: string[]): Promise<Set<string>> {
  const matched = new Set<string>();
  for (const argument of args.filter((each) => each !== "")) {
    const spelt = argument.startsWith("/") ? pathFromRoot(root, argument) : joinPath("", argument);
    const under = (dir: string): string[] => known.filter((path) => isWithin(dir.normalize(), path.normalize()));
    let paths = spelt === undefined ? [] : under(spelt);
    if (paths.length === 0) paths = under(locate(root, argument));
    if (paths.length === 0 && spelt && looksLikeGlob(spelt) && !statusOf(`${root}/${spelt}`)) {
      const matches = await globMatcher(spelt.normalize());
      paths = known.filter((path) => matches(path.normalize()));
    }
    for (const path of paths) matched.add(path);
  }
  return matched;
}
