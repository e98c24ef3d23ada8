// Deferred news: files found changed at an event whose answer the agent never sees. They are stored as a separate session,
// with no content, so that they expire as sessions do.
import type { Project } from "../../../base/io/project.ts";
import type { ConversationOptions } from "../../../validate/io/conversation.ts";
import type { CacheSession } from "../../../validate/io/session.ts";
import { hasSession, withSession } from "../../../validate/io/store.ts";

function heldId({ session }: ConversationOptions): string {
  return `${session}\0held`;
}

/** The project paths that are held. */
export async function heldPaths(project: Project, options: ConversationOptions): Promise<Set<string>> {
  if (!hasSession(project, heldId(options))) return new Set();
  const list = async ({ entries }: CacheSession): Promise<Set<string>> => new Set(entries.keys());
  return withSession(project, { session: heldId(options), check: true }, list);
}

/** Makes these the held paths. Each must be in the conversation's session. */
export async function setHeld(project: Project, options: ConversationOptions, paths: readonly string[]): Promise<void> {
  const known = await withSession(project, { ...options, check: true }, async ({ entries }) => entries);
  await withSession(project, { ...options, session: heldId(options), quiet: true }, async (held) => {
    for (const path of [...held.entries.keys()]) held.drop(path);
    for (const path of paths) {
      const entry = known.get(path);
      if (entry) held.put(path, entry, undefined);
    }
  });
}
