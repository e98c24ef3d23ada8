// The content cache as an editor's hooks use it: note what the reader saw, and later tell it what others changed.
import { causeOf, Failure } from "../../base/failure.ts";
import { openProject } from "../../base/io/project.ts";
import { locate } from "../../hash/io/select.ts";
import { NOTICE, type Unreachable } from "../messages.ts";
import type { News, VerifiedFile } from "../report.ts";
import { examine, type Problem } from "./examine.ts";
import type { CacheSession } from "./session.ts";
import { hasSession, type SessionOptions, withSession } from "./store.ts";

/** Names a conversation. Nothing goes to standard error unless `quiet` is false. */
export type ConversationOptions = SessionOptions & { session: string };

/** What others did to the files that a session has read. */
export type CatchUpData = News;

function ofKind(problems: Problem[], kind: Problem["kind"]): Unreachable[] {
  return problems.filter((problem) => problem.kind === kind).map(({ path, reason }) => ({ path, reason }));
}

/** Drops deleted and unreadable files. One that is still being written is checked again next time. */
export function dropLost(session: CacheSession, problems: Problem[]): void {
  for (const { path, kind } of problems) if (kind !== "unsteady") session.drop(path);
}

/**
 * Records files as the reader now knows them, after its own read, edit or deletion. It never sets `sync_event`.
 * Paths are literal, and one that is outside the project or cannot be read is `skipped`. With `newOnly`, for a reader
 * that saw only a part, a file that the session knows keeps its record.
 */
export async function record(
  options: ConversationOptions & { paths: readonly string[]; newOnly?: boolean },
): Promise<{ files: VerifiedFile[]; skipped: Unreachable[] }> {
  const project = await openProject(options);
  const paths = new Set<string>();
  const skipped: Unreachable[] = [];
  for (const given of options.paths) {
    try {
      paths.add(locate(project.root, given));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      skipped.push({ path: given, reason: causeOf(error) });
    }
  }
  if (paths.size === 0) return { files: [], skipped };
  const quiet = options.quiet ?? true;
  return withSession(project, { ...options, quiet }, async (session) => {
    const wanted = [...paths].filter((path) => !(options.newOnly && session.entries.has(path)));
    const { files, problems } = await examine(project.root, session, wanted, { quiet });
    dropLost(session, problems);
    return { files, skipped: [...skipped, ...problems.map(({ path, reason }) => ({ path, reason }))] };
  });
}

/** Reports content changes to the session's files. Each is reported once, unless `check` is set. */
export async function catchUp(options: ConversationOptions): Promise<CatchUpData> {
  const project = await openProject(options);
  const quiet = options.quiet ?? true;
  // A conversation that has read nothing leaves no state behind.
  const check = options.check || !hasSession(project, options.session);
  return withSession(project, { ...options, quiet, check }, async (session) => {
    const paths = [...session.entries.keys()].sort();
    const { files, problems } = await examine(project.root, session, paths, { diff: true, quiet });
    dropLost(session, problems);
    const edited = files.filter((file) => file.content_changed);
    if (edited.length > 0) session.syncEvent = true;
    const changed = [
      ...edited.map(({ path, diff, withheld }) => (diff === undefined ? { path, withheld } : { path, diff })),
      ...ofKind(problems, "unsteady").map(({ path, reason }) => ({ path, withheld: reason })),
    ];
    return {
      changed,
      deleted: ofKind(problems, "deleted").map(({ path }) => path),
      unreadable: ofKind(problems, "unreadable"),
      damaged: session.damaged,
      notice: changed.length > 0 ? NOTICE[project.lang] : null,
    };
  });
}
