// One run of the integrity protocol: choose the files, compare each with the cache, and report.

import { join, resolve } from "node:path";
import { log } from "../../base/io/log.ts";
import type { Project } from "../../base/io/project.ts";
import { statusOf } from "../../base/io/safe-path.ts";
import { inaccessibleFailure, NOTICE, type Unreachable, unmatchedQuery } from "../messages.ts";
import type { Report } from "../report.ts";
import { type ExamineOptions, examine } from "./examine.ts";
import { withRenames } from "./renames.ts";
import type { CacheSession } from "./session.ts";
import type { SessionOptions } from "./store.ts";
import { chooseTargets, type Fallback, matchKnown, type TargetOptions, type Targets } from "./targets.ts";

/** What to verify, and what to return. */
export interface ValidateOptions extends SessionOptions, TargetOptions, ExamineOptions {
  /** Paths, folders or globs to drop from the session and to leave out of this call. */
  forget?: readonly string[] | undefined;
  /** Empty the session and clear `sync_event` first. */
  reset?: boolean | undefined;
}

function reset(session: CacheSession): void {
  session.clear();
  session.syncEvent = false;
  session.events.push({ event: "reset" });
}

function fallbackOf(root: string, session: CacheSession, options: ValidateOptions): Fallback {
  if (options.reset) return "nothing";
  if (!options.forget) return "project";
  // A first call over the whole project was stopped by an unreadable file, and is repeated without it.
  if (session.entries.size === 0 && options.forget.some((path) => statusOf(resolve(root, path)))) return "project";
  // Forgetting one file must not resync the others, whose changes would then never be reported.
  return options.content || options.diff || options.query !== undefined ? "session" : "nothing";
}

/** The session's files that lie in a folder or glob that was named, and that no listing finds, as they are gone. */
async function lostUnder(
  root: string,
  session: CacheSession,
  { chosen }: Targets,
  paths: readonly string[],
): Promise<string[]> {
  const wide = paths.filter((path) => !chosen.has(path));
  if (wide.length === 0) return [];
  const unlisted = [...session.entries.keys()].filter((path) => !chosen.has(path));
  return [...(await matchKnown(root, wide, unlisted))].filter((path) => !statusOf(join(root, path)));
}

/** Takes the files to forget out of the session and the targets, and returns those that the session had. */
async function forget(
  root: string,
  session: CacheSession,
  targets: Targets,
  paths: readonly string[],
  lost: string[],
): Promise<string[]> {
  const { chosen, scope, skipped } = targets;
  const known = paths.length > 0 ? [...new Set([...session.entries.keys(), ...chosen.keys()])] : [];
  const dropped = new Set([...(await matchKnown(root, paths, known)), ...lost]);
  const forgotten = [...dropped].filter((path) => session.entries.has(path)).sort();
  for (const path of dropped) if (chosen.delete(path) && scope === "all") skipped.push({ path, reason: "forgotten" });
  for (const path of forgotten) {
    session.drop(path);
    session.events.push({ event: "forgotten", path });
  }
  return forgotten;
}

/** Runs the protocol on an open session. A file that cannot be read stops it, so nothing is kept or returned. */
export async function verify(project: Project, session: CacheSession, options: ValidateOptions): Promise<Report> {
  const { root, lang } = project;
  if (options.reset) reset(session);
  const targets = await chooseTargets(project, session.entries, options, fallbackOf(root, session, options));
  // The unnamed session has no reader to tell, and would otherwise keep every file that the project ever had.
  const tidies = options.session === undefined && !options.check;
  const covered = tidies && targets.scope === "all" ? ["."] : (options.paths ?? []);
  const lost = await lostUnder(root, session, targets, covered);
  if (!tidies) for (const path of lost) targets.chosen.set(path, "pattern");
  const forgotten = await forget(root, session, targets, options.forget ?? [], tidies ? lost : []);

  const { files, problems } = await examine(root, session, [...targets.chosen.keys()].sort(), options);
  // A file that is still being written must not stop a run over the whole project, which returns no content.
  const passing = targets.scope === "all" && !(options.content || options.check);
  const stopping: Unreachable[] = [];
  for (const { path, reason, kind } of problems) {
    (passing && kind === "unsteady" ? targets.skipped : stopping).push({ path, reason });
  }
  const [first, ...others] = await withRenames(project, session, stopping);
  if (first) throw inaccessibleFailure(first, others, lang);
  const unmatched =
    options.query !== undefined && ![...targets.chosen.values()].some((why) => why === "query" || why === "search");
  if (unmatched && !options.paths && files.length > 0) await log("warn", unmatchedQuery(files));

  const synced = !options.check && files.some(({ state }) => state === "synced");
  if (synced && options.session !== undefined) session.syncEvent = true;
  const syncEvent = synced || session.syncEvent;
  return {
    scope: targets.scope,
    session: options.session ?? null,
    files: files.map((file) => ({ ...file, selected_by: targets.chosen.get(file.path) ?? "named" })),
    skipped: targets.skipped,
    forgotten,
    sync_event: syncEvent,
    notice: syncEvent ? NOTICE[lang] : null,
  };
}
