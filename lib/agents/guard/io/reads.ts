// Keeps an agent's record equal to the disk, and notes each difference until the agent has seen it.
import { isText } from "../../../validate/content.ts";
import { dropLost } from "../../../validate/io/conversation.ts";
import { examine } from "../../../validate/io/examine.ts";
import { EVERY_LINE, type View } from "../../hosts/event.ts";
import { agentName } from "../../hosts/news.ts";
import type { Unseen } from "../notes.ts";
import { plainText } from "../text.ts";
import { type Agent, shownDigest, versionOf } from "./agent.ts";

/** Who changed a file from one version to another. A subagent's change is its parent's own doing. */
export function blame(agent: Agent, path: string, from: string, to: string, cause: Unseen["cause"]): Partial<Unseen> {
  const author = agent.authorOf(path, to);
  if (!author) return { cause };
  if (author.session === agent.session) return { cause: "command" };
  return {
    by: agentName(author),
    amongOthers: author.before !== versionOf(from) || undefined,
    cause: author.session.startsWith(`${agent.session}/`) ? (cause ?? "command") : undefined,
  };
}

/** Updates the record of these files, and notes those that have changed. Returns their earlier content, by path. */
export async function sync(
  agent: Agent,
  paths: readonly string[],
  cause?: Unseen["cause"],
  paranoid = false,
): Promise<Map<string, Buffer | undefined>> {
  const { record, notes, project } = agent;
  const earlier = new Map(record.entries);
  const { files, problems } = await examine(project.root, record, paths.toSorted(), { quiet: true, paranoid });
  dropLost(record, problems);
  const lost = problems.filter(({ kind }) => kind !== "unsteady");
  const changed = new Map<string, Buffer | undefined>();
  for (const { path } of [...files.filter((file) => file.content_changed), ...lost]) {
    const entry = earlier.get(path);
    if (!entry) continue;
    const [bytes, noted] = [record.content(entry), notes.unseen.get(path)];
    const problem = lost.find((each) => each.path === path);
    // What the agent has not seen of an earlier change stays a part of this one.
    const isBehind = noted !== undefined && noted.told !== "shown";
    const author = blame(agent, path, entry.hex, record.entries.get(path)?.hex ?? "", cause);
    changed.set(path, bytes);
    notes.unseen.set(path, {
      ...author,
      ...(isBehind && noted.told === "no" && !noted.cause ? { cause: undefined } : {}),
      ...(isBehind && (noted.amongOthers || noted.by !== author.by) ? { amongOthers: true } : {}),
      told: "no",
      known: isBehind ? noted.known : bytes && agent.keep(bytes),
      lost: problem && (problem.kind === "deleted" ? "" : problem.reason),
    });
  }
  for (const { path } of files) {
    const noted = notes.unseen.get(path);
    if (noted?.lost !== undefined) notes.unseen.set(path, { ...noted, lost: undefined, told: "no" });
  }
  return changed;
}

/** Whether the host showed an earlier version: another write landed between the agent's read and this hook. */
function isOutdated(agent: Agent, { path, text }: View, earlier: Buffer | undefined): boolean {
  const current = text === undefined ? undefined : agent.recorded(path);
  if (text === undefined || !current) return false;
  const shown = shownDigest(text);
  if (shown === shownDigest(current)) return false;
  // A file is empty for a moment while it is written.
  if (text === "" || (earlier && shown === shownDigest(earlier))) return true;
  return agent.writesTo(path).some(({ replaced }) => replaced === shown);
}

/** Records files that the agent was shown, whole or in part. A change to one that it read whole is no longer news. */
export async function recordViews(
  agent: Agent,
  read: readonly View[],
  glimpsed: readonly View[],
  cause: Unseen["cause"],
): Promise<void> {
  const views = [...read, ...glimpsed];
  if (views.length === 0) return;
  const { unseen } = agent.notes;
  const earlier = await sync(agent, [...new Set(views.map(({ path }) => path))], cause);
  for (const view of views) {
    const { path, text = "" } = view;
    const noted = unseen.get(path);
    if (isOutdated(agent, view, earlier.get(path))) {
      const author = noted ?? blame(agent, path, "", agent.record.entries.get(path)?.hex ?? "", undefined);
      unseen.set(path, { ...author, told: "no", known: agent.keep(text.replace(/(?<=[^\n])$/, "\n")) });
    } else if (noted && noted.lost === undefined && read.includes(view)) noted.told = "shown";
  }
}

/** Counts the lines that the agent was shown as seen, in the files whose diff it has not had. */
export async function recordParts(agent: Agent, views: readonly View[]): Promise<void> {
  for (const { path, lines, output } of views) {
    const noted = agent.notes.unseen.get(path);
    if (!noted || noted.told === "no" || noted.told === "shown" || (!lines && output === undefined)) continue;
    const [known, current] = [agent.copy(noted.known), agent.recorded(path)];
    if (known && current && isText(known) && isText(current)) {
      const { withPartSeen } = await import("../lines.ts");
      const seen = withPartSeen(plainText(known), plainText(current), lines ?? EVERY_LINE, output);
      if (seen === plainText(current)) noted.told = "shown";
      else noted.known = agent.keep(seen);
      // With no content to compare, reading the file again is all that the agent can be asked to do.
    } else noted.told = "shown";
  }
}
