// Refreshes the map and judges a change, for the command, the library, the MCP tool and hooks.

import { Failure, quote } from "../../base/failure.ts";
import { refuseTogether } from "../../base/input/flags.ts";
import { openForReading, type Project } from "../../base/io/project.ts";
import { subfolderCaveats } from "../../base/io/subfolder.ts";
import { count } from "../../base/text.ts";
import type { CacheOptions } from "../../patch/io/update-flags.ts";
import { caveatsOf } from "../../query/caveats.ts";
import type { Reaches } from "../../query/impact/impact.ts";
import type { ImpactOptions } from "../../query/impact/lines.ts";
import { whenSettled } from "../../query/index/io/settled.ts";
import { limited } from "../../query/limit.ts";
import { gapCaveats, uncheckedIn } from "../caveats.ts";
import type { Comparison } from "../comparison.ts";
import { findingLine } from "../formats/text.ts";
import { judgeChange, judgeTree } from "../judge.ts";
import { routeRows } from "../routes/access.ts";
import { RULES } from "../rules/list.ts";
import type { Verdict } from "../verdict.ts";
import { commitNamed, ignoredAmong, resolveCommit } from "./objects.ts";
import { commitOverlay, contentsOverlay, stagedOverlay, type TreeOverlay } from "./overlays.ts";
import {
  changedPaths,
  compare,
  contentOf,
  type Overlay,
  WORK_TREE,
  type Workspace,
  withVersions,
  withWorkspace,
} from "./workspace.ts";

/** What to judge. By default, the work tree's changes since HEAD. */
export interface CheckOptions extends CacheOptions, ImpactOptions {
  /** A branch, tag, commit or any other name that git knows for one. */
  ref?: string | undefined;
  /** Count the change from the commit where `ref` and HEAD parted, as a pull request does. */
  mergeBase?: boolean | undefined;
  /** Judge what is staged, in place of the work tree. */
  staged?: boolean | undefined;
  /** Another work tree's folder, or a ref. Only what breaks when its changes meet these is reported. */
  with?: string | undefined;
  /** Judge the whole tree, by the rules that need no earlier state. */
  all?: boolean | undefined;
  /** In place of a commit, the earlier content of some files, or null for one that was not there. It needs no git. */
  before?: ReadonlyMap<string, Uint8Array | null> | undefined;
  /** The rules whose warnings fail the check too. */
  failOn?: readonly string[] | undefined;
  /** With false, what the change reaches is not worked out; with "errors", only if it has an error. */
  tests?: boolean | "errors" | undefined;
  /** The most items to return in any list. */
  limit?: number | undefined;
}

/** The result of `check`. */
export type CheckData = Project["carried"] & Verdict & { version: number };

/** What one way of checking finds. */
export type Judged = Pick<Verdict, "findings" | "unchecked"> & Partial<Verdict>;

const NOTHING_REACHED: Reaches = {
  routes: [],
  pages: [],
  entry_points: [],
  tests: [],
  possible_tests: [],
  commands: [],
};

/** What a change reaches, and the gaps that bear on it. */
async function reviewOf(comparison: Comparison, options: CheckOptions): Promise<Omit<Judged, "findings">> {
  const changed_files = [...comparison.changed.keys()];
  if (changed_files.length === 0) return { unchecked: [] };
  const { map, read } = comparison.after;
  const review =
    options.tests === false ? undefined : await (await import("../diff/impact.ts")).diffImpact(comparison, options);
  const gaps = gapCaveats(map().gaps, changed_files, review?.subject, read);
  const caveats = [...(review?.caveats ?? []), ...gaps];
  const [route_changes, unchecked] = [await routeRows(comparison), uncheckedIn(comparison)];
  return { changed_files, route_changes, ...review?.impact.reaches, unchecked, caveats };
}

/** A past without the files that are gone because git ignores them now. A build makes those. */
async function withoutGenerated(workspace: Workspace, past: Overlay, present: Overlay): Promise<Overlay> {
  const paths = changedPaths(workspace, past, present);
  const gone = paths.filter((path) => !contentOf(workspace, present, path));
  const hasNewRules = paths.some((path) => path.endsWith(".gitignore"));
  const ignored = await ignoredAmong(workspace.project.root, gone, hasNewRules);
  return { ...past, files: new Map([...past.files].filter(([path]) => !ignored.has(path))) };
}

async function checkChange(workspace: Workspace, options: CheckOptions, commit: string | undefined): Promise<Judged> {
  const given = options.before && { ...contentsOverlay(workspace, options.before), caveats: [] };
  const past: TreeOverlay = given ?? (await commitOverlay(workspace, commit));
  const present = options.staged ? await stagedOverlay(workspace) : WORK_TREE;
  const about = given ? {} : { ref: options.ref ?? "HEAD", commit: commit ?? null };
  if (changedPaths(workspace, past, present).length === 0) return { ...about, findings: [], unchecked: past.caveats };
  const overlays = { before: await withoutGenerated(workspace, past, present), after: present };
  return withVersions(workspace, overlays, async ({ before, after }) => {
    const comparison = await compare(workspace, before, after);
    const findings = await judgeChange(comparison);
    const tests = options.tests === "errors" ? findings.some(({ severity }) => severity === "error") : options.tests;
    const review = await reviewOf(comparison, { ...options, tests });
    return { ...about, findings, ...review, unchecked: [...past.caveats, ...review.unchecked] };
  });
}

function checkTree(workspace: Workspace): Promise<Judged> {
  return withVersions(workspace, { tree: WORK_TREE }, async ({ tree }) => ({
    findings: await judgeTree(tree),
    unchecked: caveatsOf(tree.map(), ["routes", "env", "symbols"]),
  }));
}

function checkOptions(options: CheckOptions): void {
  const { ref, mergeBase, staged, all, before, failOn = [] } = options;
  const flags = {
    all: all || undefined,
    with: options.with,
    staged: staged || undefined,
    "merge-base": mergeBase || undefined,
    before,
  };
  refuseTogether(flags, "all", ["with", "staged", "merge-base", "before"]);
  refuseTogether(flags, "with", ["staged", "merge-base", "before"]);
  if (ref !== undefined && (all || options.with !== undefined))
    throw new Failure("usage", `--${all ? "all" : "with"} takes no ref, and ${quote(ref)} is one.`);
  const names = RULES.map(({ name }) => name);
  const unknown = failOn.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new Failure("usage", `--fail-on takes some of ${names.join(", ")}, not ${quote(unknown)}.`);
}

/** The commit to compare with. Before the first commit there is none, and everything is new. */
function commitOf(root: string, { ref, mergeBase = false }: CheckOptions): Promise<string | undefined> {
  return ref === undefined ? commitNamed(root, "HEAD") : resolveCommit(root, ref.trim(), mergeBase);
}

/** The findings, and whatever else was worked out, of the project as it is now. */
async function judged(
  project: Project,
  options: CheckOptions,
): Promise<Judged & { version: number; caveats: string[] }> {
  const { all, before, with: other } = options;
  const commit = all || before ? undefined : await commitOf(project.root, options);
  const judge = async (workspace: Workspace): Promise<Judged> => {
    if (all) return checkTree(workspace);
    if (other === undefined) return checkChange(workspace, options, commit);
    return (await import("./check-with.ts")).checkWith(workspace, other, (merge) => reviewOf(merge, options));
  };
  return withWorkspace(project, options, async (workspace) => {
    const found = await judge(workspace);
    const unchecked = [...subfolderCaveats(project.root), ...found.unchecked];
    return {
      ...found,
      version: workspace.version,
      unchecked,
      caveats: [...new Set([...unchecked, ...(found.caveats ?? [])])],
    };
  });
}

/** Judges a change. `failure` is set if the check fails, and is not thrown. Only the state folder is written to. */
export async function runCheck(options: CheckOptions = {}): Promise<{ data: CheckData; failure: Failure | undefined }> {
  checkOptions(options);
  const project = await openForReading(options);
  const { limit, failOn = [] } = options;
  const { version, findings, unchecked, caveats, ...rest } = await whenSettled((watchful) =>
    judged(project, { ...options, ...watchful }),
  );
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const lists = {
    ...{ ref: null, commit: null, with: null, errors, warnings: findings.length - errors, findings },
    ...{ changed_files: [], route_changes: [], ...NOTHING_REACHED },
    ...rest,
  };
  const data: CheckData = {
    ...project.carried,
    version,
    ...(limit === undefined ? lists : limited(lists, limit)),
    unchecked,
    caveats,
  };
  const [first, ...others] = findings.filter(({ severity, rule }) => severity === "error" || failOn.includes(rule));
  const more = others.length > 0 ? ` And ${count(others.length, "more finding")}.` : "";
  return { data, failure: first && new Failure("check_failed", findingLine(first) + more, data) };
}

/** Judges a change, and throws `check_failed` if it has an error. That failure's `details` are the whole result. */
export async function check(options: CheckOptions = {}): Promise<CheckData> {
  const { data, failure } = await runCheck(options);
  if (failure) throw failure;
  return data;
}
