// Keeps a conversation's record in step with an event, and finds out what the agent should hear.

import { join, resolve } from "node:path";
import type { Project } from "../../../base/io/project.ts";
import { pathFromRoot, realLocation, statusOf } from "../../../base/io/safe-path.ts";
import { locate } from "../../../base/io/select.ts";
import { listProject } from "../../../base/io/walk.ts";
import { type ConversationOptions, catchUp, record } from "../../../validate/io/conversation.ts";
import type { CacheSession } from "../../../validate/io/session.ts";
import { hasSession, withSession } from "../../../validate/io/store.ts";
import type { News } from "../../../validate/report.ts";
import type { HostEvent } from "../event.ts";
import { hasNews } from "../news.ts";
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

/** The guesses that name a file. A command's ignored files are left out, or one `tail` would track a log for ever. */
function glimpsedIn(project: Project, paths: string[], { ran }: HostEvent): string[] {
  const files = paths.filter((path) => statusOf(realLocation(join(project.root, path)))?.isFile());
  return ran && files.length > 0 ? listProject(project, new Set(files)).files : files;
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
  if (event.starts === "blank" && known) await withSession(project, { ...how, quiet: true }, async (it) => it.clear());

  // Recording the agent's edit must not hide an earlier change to that file that is still unreported.
  const held = await heldPaths(project, how);
  const seen = [...paths(event.read), ...paths(event.wrote).filter((path) => !held.has(path))];
  const recorded = await attempt(async () => {
    const glimpsed = glimpsedIn(project, paths(event.glimpsed), event);
    if (seen.length > 0) await record({ ...how, paths: seen });
    if (glimpsed.length > 0) await record({ ...how, paths: glimpsed, newOnly: true });
    return true;
  });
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

/** Deferred news is stored as a separate session with no content, so that it expires as sessions do. */
function heldId({ session }: ConversationOptions): string {
  return `${session}\0held`;
}

/** The files found changed at an event whose answer the agent never sees. */
async function heldPaths(project: Project, options: ConversationOptions): Promise<Set<string>> {
  if (!hasSession(project, heldId(options))) return new Set();
  const list = async ({ entries }: CacheSession): Promise<Set<string>> => new Set(entries.keys());
  return withSession(project, { session: heldId(options), check: true }, list);
}

/** Makes these the held paths. Each must be in the conversation's session. */
async function setHeld(project: Project, options: ConversationOptions, paths: readonly string[]): Promise<void> {
  const known = await withSession(project, { ...options, check: true }, async ({ entries }) => entries);
  await withSession(project, { ...options, session: heldId(options), quiet: true }, async (held) => {
    held.clear();
    for (const path of paths) {
      const entry = known.get(path);
      if (entry) held.put(path, entry, undefined);
    }
  });
}
