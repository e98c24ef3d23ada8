// What hooks remember of a conversation besides its reads. Each mark is a session with no content, and expires as one.
import type { Project } from "../../../base/io/project.ts";
import type { ConversationOptions } from "../../../validate/io/conversation.ts";
import type { CacheSession } from "../../../validate/io/session.ts";
import { hasSession, withSession } from "../../../validate/io/store.ts";
import type { HostEvent } from "../event.ts";
import { LOCK_WAIT_SECONDS } from "./options.ts";

/** `held`: found changed at an event whose answer the agent never sees. `watched`: the host shows its next change. */
type FileMark = "held" | "watched";

/** The agent has left something running; it has had the briefing of this work tree; its events are a subagent's. */
type Flag = "background" | "briefed" | "delegated";

/** The options that name an event's conversation in the content cache. */
export function conversationOf(
  { root, stateDir, lang, settings }: Project,
  { session }: HostEvent,
): ConversationOptions {
  return { root, stateDir, lang, settings, session, quiet: true, lockTimeout: LOCK_WAIT_SECONDS };
}

function idOf({ session }: ConversationOptions, mark: FileMark | Flag): string {
  return `${session}\0${mark}`;
}

async function readMark(project: Project, session: string): Promise<CacheSession | undefined> {
  return hasSession(project, session) ? withSession(project, { session, check: true }, async (it) => it) : undefined;
}

/** The files that have a mark. */
export async function markedFiles(project: Project, how: ConversationOptions, mark: FileMark): Promise<Set<string>> {
  return new Set((await readMark(project, idOf(how, mark)))?.entries.keys());
}

/** Makes these the files that have a mark. One that the conversation has not read is left out. */
export async function markFiles(
  project: Project,
  how: ConversationOptions,
  mark: FileMark,
  paths: readonly string[],
): Promise<void> {
  const known = await readMark(project, how.session);
  await withSession(project, { ...how, session: idOf(how, mark) }, async (marked) => {
    marked.clear();
    for (const path of paths) {
      const entry = known?.entries.get(path);
      if (entry) marked.put(path, entry, undefined);
    }
  });
}

/** Whether a flag is set. */
export async function hasFlag(project: Project, how: ConversationOptions, flag: Flag): Promise<boolean> {
  return (await readMark(project, idOf(how, flag)))?.syncEvent === true;
}

/** Sets or clears a flag, which is stored as the one boolean that a session has. */
export async function setFlag(project: Project, how: ConversationOptions, flag: Flag, on: boolean): Promise<void> {
  if ((await hasFlag(project, how, flag)) === on) return;
  await withSession(project, { ...how, session: idOf(how, flag) }, async (session) => {
    session.syncEvent = on;
  });
}
