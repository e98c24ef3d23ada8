// Keeps a conversation's record in step with an event, and finds out what the agent should hear.
import { join, resolve } from "node:path";
import type { Project } from "../../../base/io/project.ts";
import { pathFromRoot, realLocation, statusOf } from "../../../base/io/safe-path.ts";
import { locate } from "../../../base/io/select.ts";
import { listProject } from "../../../base/io/walk.ts";
import { type ConversationOptions, catchUp, record } from "../../../validate/io/conversation.ts";
import { hasSession, withSession } from "../../../validate/io/store.ts";
import type { News } from "../../../validate/report.ts";
import type { HostEvent } from "../event.ts";
import { hasNews } from "../news.ts";
import { heldPaths, setHeld } from "./held.ts";
import { attempt, type HookOptions, LOCK_WAIT_SECONDS } from "./options.ts";

/** The project paths among those given. The map is left out, or every edit would come back as news of it. */
export function ownPaths(project: Project, { output }: HookOptions, given: readonly string[] = []): string[] {
  const map = output === undefined ? undefined : realLocation(output);
  return given.flatMap((each) => {
    const real = realLocation(resolve(project.root, each));
    if (real === map || pathFromRoot(project.stateDir, real) !== undefined) return [];
    try {
      return locate(project.root, each);
    } catch {
      return [];
    }
  });
}

async function recordAll(how: ConversationOptions, seen: string[], glimpsed: string[]): Promise<boolean> {
  if (seen.length > 0) await record({ ...how, paths: seen });
  if (glimpsed.length > 0) await record({ ...how, paths: glimpsed, newOnly: true });
  return true;
}

/**
 * The guesses that name a file. Of those from a command, ignored ones are left out: after one `tail`, a log would be
 * news for ever.
 */
function glimpsedIn(project: Project, paths: string[], { ran }: HostEvent): string[] {
  const files = paths.filter((path) => statusOf(realLocation(join(project.root, path)))?.isFile());
  return ran && files.length > 0 ? listProject(project, new Set(files)).files : files;
}

async function forgetAll(project: Project, how: ConversationOptions): Promise<void> {
  await withSession(project, { ...how, quiet: true }, async (session) => {
    for (const path of [...session.entries.keys()]) session.drop(path);
  });
}

/** The news, if there is any and the event can carry it. `own` is set if the agent's last command may be its only cause. */
export async function follow(
  project: Project,
  event: HostEvent,
  options: HookOptions,
): Promise<{ news: News; own: boolean } | undefined> {
  const { root, stateDir, lang, settings } = project;
  const how = { root, stateDir, lang, settings, session: event.session, lockTimeout: LOCK_WAIT_SECONDS };
  const paths = (given: string[] | undefined): string[] => ownPaths(project, options, given);
  const known = hasSession(project, event.session);
  if (event.starts === "blank" && known) await forgetAll(project, how);

  // Recording the agent's edit must not hide an earlier change to that file that is still unreported.
  const held = await heldPaths(project, how);
  const seen = [...paths(event.read), ...paths(event.wrote).filter((path) => !held.has(path))];
  const recorded = await attempt(() => recordAll(how, seen, glimpsedIn(project, paths(event.glimpsed), event)));
  if (!event.news || (!known && event.starts !== "continued")) return undefined;

  // If the store is locked or cannot be written, it can still be looked at. The news is then told again next time.
  const consumed = event.news === "tell" && recorded ? await attempt(() => catchUp(how)) : undefined;
  const news = consumed ?? (await catchUp({ ...how, check: true }));
  const untold = consumed ? [] : news.changed.map(({ path }) => path);
  if (consumed ? held.size > 0 : event.news === "hold" && untold.some((path) => !held.has(path))) {
    await attempt(() => setHeld(project, how, untold));
  }
  news.damaged ||= !known;
  if (event.news === "hold" || !hasNews(news)) return undefined;
  return { news, own: event.ran === true && held.size === 0 };
}
