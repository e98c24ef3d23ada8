// Words an agent's unseen changes as news or as a refusal, and notes how much of each it was shown.
import { SECRET_FILE } from "../../../base/files/skipped.ts";
import { leadsToSecret } from "../../../base/io/safe-path.ts";
import type { Lang } from "../../../base/text.ts";
import { isText } from "../../../validate/content.ts";
import { NOTICE } from "../../../validate/messages.ts";
import { composeNews, type NewsItem, type Telling } from "../../hosts/news.ts";
import type { Told, Unseen } from "../notes.ts";
import { plainText } from "../text.ts";
import type { Agent } from "./agent.ts";

/** How to word an answer. */
export interface Wording {
  lang: Lang;
  /** The most bytes. */
  room: number;
  /** Whether a change by others asks for the protocol's closing notice. */
  notice: boolean;
}

async function itemOf(agent: Agent, path: string, { known, lost, by, amongOthers }: Unseen): Promise<NewsItem> {
  const item = { path, lost, by, amongOthers };
  if (lost !== undefined) return item;
  const [before, now] = [agent.copy(known), agent.recorded(path)];
  if (!before || !now) return leadsToSecret(agent.project.root, path) ? { ...item, withheld: SECRET_FILE } : item;
  const { unifiedDiff } = await import("../../../validate/unified-diff.ts");
  if (!isText(before) || !isText(now)) return { ...item, diff: unifiedDiff(path, before, now) };
  const [older, newer] = [plainText(before), plainText(now)];
  if (older === newer) return { ...item, diff: "" };
  const { hunksBetween, spanOf } = await import("../lines.ts");
  const lines = hunksBetween(older, newer).map(spanOf);
  return { ...item, lines, diff: unifiedDiff(path, Buffer.from(older), Buffer.from(newer)) };
}

/** Forgets the changes that were undone before the agent saw them. */
export function dropUndone({ notes, record }: Agent): void {
  for (const [path, { known, lost }] of notes.unseen) {
    if (lost === undefined && known !== undefined && known === record.entries.get(path)?.hex) notes.unseen.delete(path);
  }
}

/** The text about these files. One whose whole change is in it is marked as `told`, and any other as named. */
export async function tell(
  agent: Agent,
  paths: readonly string[],
  { lang, room, notice }: Wording,
  told: Told,
  telling: Telling,
): Promise<string> {
  const noted = paths.toSorted().flatMap((path) => {
    const unseen = agent.notes.unseen.get(path);
    return unseen ? [{ path, unseen }] : [];
  });
  const items: NewsItem[] = [];
  for (const { path, unseen } of noted) items.push(await itemOf(agent, path, unseen));
  const cause = noted.find(({ unseen }) => unseen.cause)?.unseen.cause;
  const byOthers = noted.some(({ unseen }) => unseen.told === "no" && !unseen.cause && unseen.lost === undefined);
  const ending = notice && byOthers ? NOTICE[lang] : undefined;
  const { text, whole } = composeNews(items, lang, room, { ...telling, cause, notice: ending });
  for (const { path, unseen } of noted) {
    unseen.told = whole.has(path) ? told : telling.shownByHost?.has(path) ? "sent" : "named";
    if (unseen.lost === undefined) agent.record.syncEvent = true;
  }
  return text;
}
