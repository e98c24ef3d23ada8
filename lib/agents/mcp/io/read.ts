// A validated read for an agent: the file as it is on disk, and what has changed among the files it read before.
import { Failure, quote } from "../../../base/failure.ts";
import { openProject, type Project } from "../../../base/io/project.ts";
import { leadsToSecret, pathFromRoot, realLocation } from "../../../base/io/safe-path.ts";
import { printable } from "../../../base/text.ts";
import { locate } from "../../../hash/io/select.ts";
import { catchUp } from "../../../validate/io/conversation.ts";
import { examine } from "../../../validate/io/examine.ts";
import { type SessionOptions, withSession } from "../../../validate/io/store.ts";
import { inaccessibleLine } from "../../../validate/messages.ts";
import type { VerifiedFile } from "../../../validate/report.ts";
import { excerptOf, type LineRange } from "../../hosts/excerpt.ts";
import { newsText } from "../../hosts/news.ts";

/** Names the project and the connection's session. */
export type ReaderOptions = SessionOptions & { session: string };

// Together they stay under the 25,000 tokens that Claude Code takes from a tool.
const MAX_CONTENT = 50_000;
const MAX_NEWS = 15_000;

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

/** What has changed among the files that the session has read, or "". Each change is told once. */
export async function changesText(options: ReaderOptions): Promise<string> {
  return newsText(await catchUp(options), (await openProject(options)).lang, MAX_NEWS);
}

/** One file's verified content, followed by any news. The path is literal. */
export async function readText(options: ReaderOptions, given: string, range: LineRange): Promise<string[]> {
  const project = await openProject(options);
  const path = servablePath(project, given);
  const read = (check: boolean): Promise<VerifiedFile> =>
    withSession(project, { ...options, quiet: true, check }, async (session) => {
      const { files, problems } = await examine(project.root, session, [path], { content: true, quiet: true });
      if (files[0]) return files[0];
      const problem = { path: path || ".", reason: problems[0]?.reason ?? "" };
      throw new Failure("file_inaccessible", inaccessibleLine(problem, project.lang), { path });
    });
  // A read that is going to fail must not use up the news.
  await read(true);
  const news = await changesText(options);
  return [contentBlock(await read(false), range), news].filter(Boolean);
}
