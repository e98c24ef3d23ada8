// The two ends of an agent's write: the check and the claim before it, and its record afterwards.
import { isText } from "../../../validate/content.ts";
import { dropLost } from "../../../validate/io/conversation.ts";
import { examine } from "../../../validate/io/examine.ts";
import type { HostEvent, Write } from "../../hosts/event.ts";
import { isChange, isClaim, type LedgerEntry } from "../ledger.ts";
import type { Kept, Unseen } from "../notes.ts";
import { plainText } from "../text.ts";
import { type Agent, type Current, shownDigest, versionOf } from "./agent.ts";
import { blame, sync } from "./reads.ts";

/** A file that another agent wrote this lately is guarded even against an agent that has only just started. */
const FRESH_MS = 10 * 60 * 1000;

/** Larger files are not kept for the check at the end of a turn. */
const MAX_EDIT_BYTES = 2 * 1024 * 1024;

/** Whether an edit and a change by others touch one symbol. Each turns the first text into another. */
export type SymbolTest = (path: string, known: string, own: string, theirs: string) => boolean;

/** The write of this agent's to a file that has begun and not ended. */
function openWrite(agent: Agent, path: string): LedgerEntry | undefined {
  return agent.writesTo(path).findLast(({ session, after }) => session === agent.session && after === undefined);
}

/** Another agent's claim on one of the files. */
export function claimOn(agent: Agent, writes: readonly Write[]): LedgerEntry | undefined {
  const entries = writes.flatMap(({ path }) => agent.writesTo(path));
  return entries.find((entry) => entry.session !== agent.session && isClaim(entry, agent.now));
}

/** Notes a file that the agent has never seen and is about to replace, if another agent has written it meanwhile. */
async function noteIfAnothers(agent: Agent, path: string): Promise<void> {
  const last = agent.writesTo(path).findLast(isChange);
  if (!last || last.session === agent.session || last.time < Math.min(agent.notes.since, agent.now - FRESH_MS)) return;
  const { hex } = await agent.current(path);
  if (hex === "" || versionOf(hex) === last.before) return;
  await sync(agent, [path]);
  agent.notes.unseen.set(path, { ...blame(agent, path, "", hex, undefined), told: "no", known: agent.keep("") });
}

async function collides(agent: Agent, write: Write, noted: Unseen, sharesSymbol: SymbolTest): Promise<boolean> {
  const [before, now] = [agent.copy(noted.known), agent.recorded(write.path)];
  if (!before || !now || !isText(before) || !isText(now)) return false;
  const { edited, hunksBetween, overlap } = await import("../lines.ts");
  const [known, current] = [plainText(before), plainText(now)];
  const [own, applied] = [known, current].map((text) => edited(text, write.replacements ?? []));
  // If it fits only one of the two versions, the change is in the very text that it replaces.
  if (own === undefined || applied === undefined) return own !== applied;
  const [ours, theirs] = [hunksBetween(known, own), hunksBetween(known, current)];
  if (ours.length === 0) return false;
  return ours.some((a) => theirs.some((b) => overlap(a, b))) || sharesSymbol(write.path, known, own, current);
}

/** The files in which these writes would destroy or collide with a change that the agent has not seen. */
export async function staleFiles(agent: Agent, writes: readonly Write[], sharesSymbol: SymbolTest): Promise<string[]> {
  const stale = new Set<string>();
  for (const write of writes) {
    const { path, replacements } = write;
    // A write through mmap or from another machine can leave the metadata as it was.
    if (agent.record.entries.has(path)) await sync(agent, [path], undefined, true);
    else if (!replacements) {
      // It was told of a deletion, and someone has made the file again since.
      if (agent.notes.unseen.get(path)?.told !== "no") await noteIfAnothers(agent, path);
    }
    const noted = agent.notes.unseen.get(path);
    if (!noted || noted.told === "shown" || (replacements && noted.told === "sent")) continue;
    if (!replacements || noted.lost !== undefined || (await collides(agent, write, noted, sharesSymbol)))
      stale.add(path);
  }
  return [...stale];
}

/** A version, for the notes. */
function copyOf(agent: Agent, { hex, bytes }: Current): Kept {
  if (hex === "") return null;
  return bytes && bytes.length <= MAX_EDIT_BYTES ? agent.keep(bytes) : false;
}

function entryFor(agent: Agent, { host }: HostEvent, path: string, { hex, bytes }: Current): LedgerEntry {
  const replaced = bytes ? shownDigest(bytes) : "";
  return { path, session: agent.session, host: host.name, time: agent.now, before: versionOf(hex), replaced };
}

/** Claims the files. Others' writes to them wait until this one ends. */
export async function beginWrites(agent: Agent, event: HostEvent, writes: readonly Write[]): Promise<void> {
  for (const { path } of writes) {
    const current = await agent.current(path).catch(() => undefined);
    if (!current) continue;
    await abandonWrites(agent, [path]);
    agent.log(entryFor(agent, event, path, current));
    agent.notes.writing.set(path, copyOf(agent, current));
  }
}

/** Gives up the claims of writes that failed or were never made. */
export async function abandonWrites(agent: Agent, paths: readonly string[]): Promise<void> {
  for (const path of paths) {
    const open = agent.notes.writing.delete(path) ? openWrite(agent, path) : undefined;
    if (!open) continue;
    const version = versionOf((await agent.current(path).catch(() => undefined))?.hex ?? "");
    // If the hook after it was lost, it may have been made after all. Once its claim has run out, that stays unknown.
    if (version === open.before || isClaim(open, agent.now)) agent.close(open, version);
  }
}

function noteEdit(agent: Agent, path: string, before: Kept, after: Current): void {
  const [edits, copy] = [agent.notes.edits.get(path) ?? [], copyOf(agent, after)];
  if (before === false || copy === false || before === copy) return;
  const last = edits.at(-1);
  if (last?.[1] === before) last[1] = copy;
  else agent.notes.edits.set(path, [...edits, [before, copy]]);
}

/** The agent knows its own edit, and still not the change that it has yet to see. */
async function addToKnown(agent: Agent, { path, replacements }: Write): Promise<void> {
  const noted = agent.notes.unseen.get(path);
  if (noted?.told === "shown") agent.notes.unseen.delete(path);
  const known = noted?.told !== "shown" && agent.copy(noted?.known);
  if (!noted || !known || !replacements || !isText(known)) return;
  const text = (await import("../lines.ts")).edited(plainText(known), replacements);
  if (text !== undefined) noted.known = agent.keep(text);
}

/** Records a write that the agent has made alone. */
async function endWrite(agent: Agent, event: HostEvent, write: Write, current: Current): Promise<void> {
  const { record, notes, project } = agent;
  const { path } = write;
  const open = openWrite(agent, path);
  const earlier = { hex: record.entries.get(path)?.hex ?? "", bytes: agent.recorded(path) };
  if (open) agent.close(open, versionOf(current.hex));
  else if (earlier.hex !== current.hex)
    agent.log({ ...entryFor(agent, event, path, earlier), after: versionOf(current.hex) });
  const began = notes.writing.get(path);
  noteEdit(agent, path, began !== undefined ? began : earlier.hex !== "" && copyOf(agent, earlier), current);
  if (earlier.hex !== current.hex) await addToKnown(agent, write);
  dropLost(record, (await examine(project.root, record, [path], { quiet: true })).problems);
  if (!record.entries.has(path)) notes.unseen.delete(path);
}

/**
 * Records the agent's own writes, and ends its claims. A claim runs out while a user decides on the write, so this
 * returns the other agents' writes that it may have replaced.
 */
export async function endWrites(agent: Agent, event: HostEvent, writes: readonly Write[]): Promise<LedgerEntry[]> {
  const replaced: LedgerEntry[] = [];
  for (const write of writes) {
    const { path } = write;
    const [open, all] = [openWrite(agent, path), agent.writesTo(path)];
    const current = await agent.current(path).catch((): Current => ({ hex: "" }));
    const author = agent.authorOf(path, current.hex);
    const rival = open && all.slice(all.indexOf(open) + 1).findLast(isChange);
    // With no claim and a known author, this is a host's second event for one write.
    if (open ? !rival : !author) await endWrite(agent, event, write, current);
    else {
      if (open) agent.close(open, open.before);
      const isLast = rival !== undefined && (author === undefined || author === open);
      if (isLast && open) agent.log({ ...open, before: rival.after ?? "", after: versionOf(current.hex) });
      if (isLast && !write.replacements) replaced.push(rival);
      await sync(agent, [path]);
      if (rival) await addToKnown(agent, write);
    }
    agent.notes.writing.delete(path);
  }
  return replaced;
}

/** Records the changes that the agent's shell command named, as `rm` or `sed -i` does, in files that it had read. */
export async function endShellWrites(agent: Agent, event: HostEvent, paths: readonly string[]): Promise<void> {
  for (const path of paths) {
    const entry = agent.record.entries.get(path);
    const current = entry && (await agent.current(path).catch(() => undefined));
    if (!entry || !current || current.hex === entry.hex) continue;
    if (agent.authorOf(path, current.hex)) continue;
    // Others' writes since the agent read the file are not a part of its edit.
    const last = agent.writesTo(path).at(-1);
    const isOnlyWriter = !last || last.time < entry.stamp.ctime || last.after === versionOf(entry.hex);
    const earlier = { hex: entry.hex, bytes: agent.recorded(path) };
    agent.log({ ...entryFor(agent, event, path, earlier), after: versionOf(current.hex) });
    if (isOnlyWriter) noteEdit(agent, path, copyOf(agent, earlier), current);
  }
}
