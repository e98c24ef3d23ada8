// Keeps a conversation's record in step with an event, and finds out what the agent should hear.

import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Project } from "../../../base/io/project.ts";
import { pathFromRoot, realLocation, statusOf } from "../../../base/io/safe-path.ts";
import { locate } from "../../../hash/io/select.ts";
import { listProject } from "../../../hash/io/walk.ts";
import { type ConversationOptions, catchUp, record } from "../../../validate/io/conversation.ts";
import { hasSession, withSession } from "../../../validate/io/store.ts";
import type { News } from "../../../validate/report.ts";
import type { HostEvent } from "../event.ts";
import { hasNews, type Telling } from "../news.ts";
import { conversationOf, hasFlag, markedFiles, markFiles, setFlag } from "./marks.ts";
import { attempt, type HookOptions } from "./options.ts";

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

/** What became of the files that were read. It counts as told only if the event's answer reaches the agent. */
async function findNews(
  project: Project,
  how: ConversationOptions,
  delivery: HostEvent["news"],
  held: ReadonlySet<string>,
): Promise<News> {
  const consumed = delivery === "tell" ? await attempt(() => catchUp(how)) : undefined;
  const news = consumed ?? (await catchUp({ ...how, check: true }));
  const untold = consumed ? [] : news.changed.map(({ path }) => path);
  if (consumed ? held.size > 0 : delivery === "hold" && untold.some((path) => !held.has(path))) {
    await attempt(() => markFiles(project, how, "held", untold));
  }
  return news;
}

/**
 * Updates the list of files that the host watches, and returns those whose change it shows at this event. It stops
 * watching a file once it has shown a change or read it again, and shows nothing in a new context or before an edit.
 */
async function shownByHost(
  project: Project,
  event: HostEvent,
  paths: (given: string[] | undefined) => string[],
  news: News | undefined,
): Promise<Set<string>> {
  const how = conversationOf(project, event);
  const watched = await markedFiles(project, how, "watched");
  const dropped = [event.read, event.editing, event.ran ? [] : event.glimpsed].flatMap(paths);
  const shown = event.starts ? [] : [...watched].filter((path) => !dropped.includes(path));
  const told = news?.changed.map(({ path }) => path) ?? [];
  const still = new Set([...shown.filter((path) => !told.includes(path)), ...paths(event.watched)]);
  if (!isDeepStrictEqual(still, watched)) await attempt(() => markFiles(project, how, "watched", [...still]));
  return new Set(shown);
}

async function updateFlags(project: Project, how: ConversationOptions, event: HostEvent): Promise<void> {
  // What the agent started ends with the host's process.
  const restarted = event.starts === "continued" ? false : undefined;
  for (const flag of ["background", "delegated"] as const) {
    const on = event[flag] ?? restarted;
    if (on !== undefined) await setFlag(project, how, flag, on);
  }
}

/** The news and how to tell it, if there is any and the event can carry it. */
export async function follow(
  project: Project,
  event: HostEvent,
  options: HookOptions,
): Promise<(Telling & { news: News }) | undefined> {
  const how = conversationOf(project, event);
  const paths = (given: string[] | undefined): string[] => ownPaths(project, options, given);
  const known = hasSession(project, event.session);
  if (event.starts === "blank" && known) await withSession(project, how, async (it) => it.clear());
  await attempt(() => updateFlags(project, how, event));
  // What a subagent reads and is told, its parent has not seen.
  if (await hasFlag(project, how, "delegated")) return undefined;

  // Recording the agent's edit must not hide an earlier change to that file that is still unreported.
  const held = await markedFiles(project, how, "held");
  const seen = [...paths(event.read), ...paths(event.wrote).filter((path) => !held.has(path))];
  const recorded = await attempt(async () => {
    const glimpsed = glimpsedIn(project, paths(event.glimpsed), event);
    if (seen.length > 0) await record({ ...how, paths: seen });
    if (glimpsed.length > 0) await record({ ...how, paths: glimpsed, newOnly: true });
    return true;
  });
  // If the store is locked or cannot be written, it can still be looked at. The news is then told again next time.
  const asks = event.news && (known || event.starts === "continued");
  const news = asks ? await findNews(project, how, recorded ? event.news : undefined, held) : undefined;
  const shown = await shownByHost(project, event, paths, news);
  if (!news || event.news === "hold") return undefined;
  news.damaged ||= !known;
  if (!hasNews(news)) return undefined;
  if (event.ran && held.size === 0) return { news, shown, cause: "command" };
  return { news, shown, cause: (await hasFlag(project, how, "background")) ? "background" : undefined };
}
