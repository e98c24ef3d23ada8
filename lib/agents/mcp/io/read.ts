// A validated read for an agent: the file as it is on disk, and what has changed among the files it read before.
import { Failure, quote } from "../../../base/failure.ts";
import { openProject, type Project } from "../../../base/io/project.ts";
import { leadsToSecret, pathFromRoot, realLocation } from "../../../base/io/safe-path.ts";
import { printable } from "../../../base/text.ts";
import { locate } from "../../../hash/io/select.ts";
import { catchUp } from "../../../validate/io/conversation.ts";
import { examine } from "../../../validate/io/examine.ts";
import type { CacheSession } from "../../../validate/io/session.ts";
import { type SessionOptions, withSession } from "../../../validate/io/store.ts";
import { inaccessibleLine } from "../../../validate/messages.ts";
import type { VerifiedFile } from "../../../validate/report.ts";
import { readLedger, versionOf } from "../../guard/io/agent.ts";
import { authorOf } from "../../guard/ledger.ts";
import { excerptOf, type LineRange } from "../../hosts/excerpt.ts";
import { agentName, composeNews, itemsOf, type NewsItem } from "../../hosts/news.ts";

/** Names the project and the connection's session. */
export type ReaderOptions = SessionOptions & { session: string };

// Together they stay under the 25,000 tokens that Claude Code takes from a tool.
const MAX_CONTENT = 50_000;
const MAX_NEWS = 15_000;

const REMEMBERED_ANSWERS = 32;
const NAMED_FILES = 30;

// A resumed conversation gets a new server.
const NO_RECORD =
  "This server has no record of any file that was read, so it cannot tell what has changed. Read a file again before you rely on it.";

function servablePath({ root, stateDir }: Project, given: string): string {
  const path = locate(root, given);
  if (leadsToSecret(root, path) || pathFromRoot(stateDir, realLocation(`${root}/${path}`)) !== undefined) {
    const message = `${quote(given)} is a secret file, or git's or freshmap's own, and is never served.`;
    throw new Failure("secret_file", message, { path: given });
  }
  return path;
}

function contentBlock({ path, size, content, encoding, withheld }: VerifiedFile, range: LineRange): string {
  const heading = (note: string | undefined): string => `==> ${printable(path)}${note ? ` (${note})` : ""} <==\n`;
  if (content === undefined) return heading(`withheld: ${withheld}`);
  if (encoding !== "utf8") return heading(`withheld: ${size} bytes that are not UTF-8 text`);
  const { text, note } = excerptOf(content, range, MAX_CONTENT);
  return heading(note) + text;
}

/** The items, each with the agent that last wrote its file, where the hooks saw that. */
function withAuthors(project: Project, items: NewsItem[], { entries }: CacheSession): NewsItem[] {
  const writes = Map.groupBy(items.length > 0 ? readLedger(project) : [], ({ path }) => path);
  return items.map((item) => {
    const author = authorOf(writes.get(item.path) ?? [], versionOf(entries.get(item.path)?.hex ?? ""), Date.now());
    return { ...item, by: author && agentName(author), amongOthers: item.lost === undefined };
  });
}

/** A call of a tool. */
interface Call {
  id: unknown;
  signal: AbortSignal;
}

/** The reads of one connection. News counts as told only if the call that carried it was not cancelled. */
export class Reader {
  readonly #given: () => ReaderOptions;
  /** The news in the latest answers, by the id of the call. */
  readonly #told = new Map<unknown, string>();
  /** The news of cancelled calls. */
  readonly #owed: string[] = [];

  constructor(options: () => ReaderOptions) {
    this.#given = options;
  }

  get #options(): ReaderOptions {
    return { ...this.#given(), quiet: true };
  }

  /** Notes that the client will not use the answer to a call. */
  cancel(id: unknown): void {
    const news = this.#told.get(id);
    if (news) this.#owed.push(news);
    this.#told.delete(id);
  }

  #look<Result>(project: Project, at: (session: CacheSession) => Result): Promise<Result> {
    return withSession(project, { ...this.#options, check: true }, async (session) => at(session));
  }

  /** The news, or "". */
  async #news(project: Project, { id, signal }: Call): Promise<string> {
    signal.throwIfAborted();
    const found = await catchUp(this.#options);
    const items = await this.#look(project, (session) => withAuthors(project, itemsOf(found), session));
    const fresh = composeNews(items, project.lang, MAX_NEWS, found).text;
    const news = [...this.#owed.splice(0), fresh].filter(Boolean).join("\n\n");
    if (news) this.#told.set(id, news);
    if (this.#told.size > REMEMBERED_ANSWERS) this.#told.delete(this.#told.keys().next().value);
    if (signal.aborted) this.cancel(id);
    return news;
  }

  /** What has changed among the files that were read. If nothing has, it says which files that is known of. */
  async changes(call: Call): Promise<string> {
    const project = await openProject(this.#options);
    const news = await this.#news(project, call);
    if (news) return news;
    return this.#look(project, ({ entries }) => {
      if (entries.size === 0) return NO_RECORD;
      const names = [...entries.keys()].sort().slice(0, NAMED_FILES).map(printable).join(", ");
      const rest = entries.size > NAMED_FILES ? ` and ${entries.size - NAMED_FILES} more` : "";
      return `Nothing that was read has changed.\nThe record holds ${names}${rest}. Read any other file again before you rely on it.`;
    });
  }

  /** One file's verified content, followed by any news. The path is literal. */
  async read(call: Call, given: string, range: LineRange): Promise<string[]> {
    const project = await openProject(this.#options);
    const path = servablePath(project, given);
    const read = (check: boolean): Promise<VerifiedFile> =>
      withSession(project, { ...this.#options, check }, async (session) => {
        const { files, problems } = await examine(project.root, session, [path], { content: true, quiet: true });
        if (files[0]) return files[0];
        const problem = { path: path || ".", reason: problems[0]?.reason ?? "" };
        throw new Failure("file_inaccessible", inaccessibleLine(problem, project.lang), { path });
      });
    // A read that is going to fail must not use up the news.
    await read(true);
    const news = await this.#news(project, call);
    return [contentBlock(await read(false), range), news].filter(Boolean);
  }
}
