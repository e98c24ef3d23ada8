// Finds a prompt's leads, and has the search index ready for that before the first prompt.
import { Failure } from "../../../base/failure.ts";
import type { Project } from "../../../base/io/project.ts";
import type { HashedFile } from "../../../query/index/io/stale-files.ts";
import { withCorpus } from "../../../query/index/search/io/corpus.ts";
import { CONFIDENT, findLeads } from "../../../query/search/io/leads.ts";
import { leadsText } from "../leads.ts";
import { HOSTS } from "../list.ts";

/** The files that `install` writes. Their words, such as "session" and "prompt", are not the project's. */
const INSTALLED = new Set<string>(HOSTS.flatMap(({ settings, mcpSettings }) => [...settings, mcpSettings]));

/** The leads for a prompt, or "" if it is chat, the match is weak or the index is not ready. */
export async function leadsFor(project: Project, prompt: string): Promise<string> {
  const { confidence, matches } = await findLeads(project, prompt, (path) => !INSTALLED.has(path));
  return confidence >= CONFIDENT ? leadsText(matches, project.lang) : "";
}

/**
 * Updates the index here and now, since a script sends its first prompt at once, and that prompt would get no leads
 * while another process held the index.
 */
export async function prepareLeads(project: Project, files: readonly HashedFile[]): Promise<void> {
  try {
    await withCorpus(project, files, { lockTimeout: 0 }, () => {});
  } catch (error) {
    // Whoever holds it is updating it.
    if (!(error instanceof Failure && error.code === "lock_timeout")) throw error;
  }
}
