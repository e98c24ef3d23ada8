// Keeps a conversation's record in step with an event, and finds out what the agent should hear.

import { join, resolve } from "node:path";
import { sha256 } from "../../../base/io/digest.ts";
import type { Project } from "../../../base/io/project.ts";
import { readProjectFile } from "../../../base/io/read.ts";
import { pathFromRoot, realLocation, statusOf } from "../../../base/io/safe-path.ts";
import { memoized } from "../../../base/memoized.ts";
import { printable } from "../../../base/text.ts";
import { locate } from "../../../hash/io/select.ts";
import { listProject } from "../../../hash/io/walk.ts";
import { hasSession } from "../../../validate/io/store.ts";
import { type Agent, readNotes, withAgent } from "../../guard/io/agent.ts";
import { recordParts, recordViews, sync } from "../../guard/io/reads.ts";
import { dropUndone, tell, type Wording } from "../../guard/io/tell.ts";
import { abandonWrites, endShellWrites, endWrites } from "../../guard/io/writes.ts";
import { isClaim } from "../../guard/ledger.ts";
import { MESSAGES, SENDER } from "../../guard/messages.ts";
import { type Notes, newNotes, type Unseen } from "../../guard/notes.ts";
import type { HostEvent } from "../event.ts";
import { agentName } from "../news.ts";
import { attempt, type HookOptions } from "./options.ts";

const MAX_RUNNING = 50;

/** Gives the wording of an answer. The settings that it needs are read only if there is something to say. */
export type Words = () => Promise<Wording>;

/** Opens the project with all its settings, unless they are broken. */
export type Configured = () => Promise<Project | undefined>;

/** The event with project paths, and without files that are not the project's. The map is none, or every edit would come back as news of it. */
export function inProject(project: Project, { output }: HookOptions, event: HostEvent): HostEvent {
  const named = output ?? project.settings.output;
  const map = named && realLocation(resolve(project.root, named));
  const pathOf = (given: string): string[] => {
    try {
      const real = realLocation(resolve(project.root, given));
      if (real === map || pathFromRoot(project.stateDir, real) !== undefined) return [];
      // Agents may reach one file through different links.
      return [pathFromRoot(project.root, realLocation(join(project.root, locate(project.root, given)))) ?? []].flat();
    } catch {
      return [];
    }
  };
  const located = <Item extends { path: string }>(items: readonly Item[] = []): Item[] =>
    items.flatMap((item) => pathOf(item.path).map((path) => ({ ...item, path })));
  // These are guesses. A command's ignored files are left out, or one `tail` would track a log for ever.
  const files = located(event.glimpsed).filter(({ path }) => statusOf(join(project.root, path))?.isFile());
  const listed = event.ran && files.length > 0 && listProject(project, new Set(files.map(({ path }) => path))).files;
  return {
    ...event,
    read: located(event.read),
    glimpsed: listed ? files.filter(({ path }) => listed.includes(path)) : files,
    rereads: files,
    editing: located(event.editing),
    wrote: located(event.wrote),
    failed: event.failed?.flatMap(pathOf),
    named: event.named?.flatMap(pathOf),
    watched: event.watched?.flatMap(pathOf),
  };
}

/**
 * In a host whose subagents send their events as their parent's, gives those events a session of their own. What a
 * subagent reads and is told, its parent has not seen.
 */
export async function asSender(project: Project, event: HostEvent): Promise<HostEvent> {
  if (!event.host.hidesSubagents) return event;
  const subagent = { ...event, session: `${event.session}/subagent` };
  if (event.delegated)
    await withAgent(project, subagent, (agent) => updateNotes(agent, { ...subagent, starts: "blank" }));
  const isParents = event.delegated !== undefined || event.starts !== undefined || event.ends !== undefined;
  return !isParents && readNotes(project, event.session)?.delegated ? subagent : event;
}

/** By the next prompt or the turn's end the model has seen what it was sent, and no write is under way. */
export async function settle(agent: Agent): Promise<void> {
  const { unseen, writing } = agent.notes;
  for (const [path, { told }] of unseen) if (told === "sent" || told === "shown") unseen.delete(path);
  await abandonWrites(agent, [...writing.keys()]);
}

async function updateNotes(agent: Agent, event: HostEvent): Promise<void> {
  if (event.starts === "blank") {
    agent.record.clear();
    agent.notes = { ...newNotes(agent.now), briefed: agent.notes.briefed };
  }
  const { notes } = agent;
  if (event.starts === "continued") {
    // What the agent started ended with the host's process, which may have died before it passed on the last answer.
    Object.assign(notes, { background: false, delegated: false, running: [] });
    for (const noted of notes.unseen.values()) if (noted.told !== "no") noted.told = "named";
  }
  if (event.starts === "continued" || event.prompt !== undefined) await settle(agent);
  if (event.prompt !== undefined && !event.prompt.includes(SENDER)) notes.sentBack = false;
  notes.background = event.background ?? notes.background;
  notes.delegated = event.delegated ?? notes.delegated;
  const running = notes.running.filter((id) => id !== event.finished);
  notes.running = [...running, ...(event.started === undefined ? [] : [event.started])].slice(-MAX_RUNNING);
}

/**
 * Updates the list of files that the host watches, and returns those whose change it shows at this event. It stops
 * watching a file once it has shown a change or read it again, and shows nothing in a new context or before an edit.
 */
function shownByHost(notes: Notes, event: HostEvent, told: readonly string[]): Set<string> {
  const dropped = [event.read, event.editing, event.ran ? [] : event.glimpsed].flatMap((each) => each ?? []);
  const shown = event.starts ? [] : notes.watched.filter((path) => !dropped.some((each) => each.path === path));
  notes.watched = [...new Set([...shown.filter((path) => !told.includes(path)), ...(event.watched ?? [])])];
  return new Set(shown);
}

/** Records an event, and notes what has changed among the files that the agent has read. */
export async function observe(agent: Agent, event: HostEvent): Promise<void> {
  await updateNotes(agent, event);
  const { notes, record } = agent;
  await abandonWrites(agent, event.failed ?? []);
  const isBusy = notes.background || notes.running.length > 0;
  const cause: Unseen["cause"] = event.ran ? "command" : isBusy ? "background" : undefined;
  await endShellWrites(agent, event, event.named ?? []);
  await recordViews(agent, event.read ?? [], event.glimpsed ?? [], cause);
  // The hook after a write that the agent is making beside this call has yet to record it.
  const isBeingWritten = (path: string): boolean =>
    notes.writing.has(path) &&
    !event.editing?.some((write) => write.path === path) &&
    agent.writesTo(path).some((entry) => entry.session === agent.session && isClaim(entry, agent.now));
  if (event.news)
    await sync(
      agent,
      [...record.entries.keys()].filter((path) => !isBeingWritten(path)),
      cause,
    );
  dropUndone(agent);
}

/** The news for an event that has been observed, or "". */
export async function newsFor(agent: Agent, event: HostEvent, words: Words, isLost = false): Promise<string> {
  const { notes, record } = agent;
  const tells = event.news === "tell";
  const untold = tells ? [...notes.unseen].filter(([, { told }]) => told === "no").map(([path]) => path) : [];
  const telling = { shownByHost: shownByHost(notes, event, untold), damaged: tells && (isLost || record.damaged) };
  // A model may ask for several writes at once, and has then made the next before it reads this.
  const told = event.editing?.length || event.wrote?.length ? "sent" : "shown";
  const text = untold.length > 0 || telling.damaged ? await tell(agent, untold, await words(), told, telling) : "";
  await recordParts(agent, event.rereads ?? []);
  return text;
}

/** Records the agent's finished writes, and ends its claims. Returns a warning if one replaced another agent's, or "". */
export function recordWrites(project: Project, event: HostEvent, words: Words): Promise<string> {
  return withAgent(project, event, async (agent) => {
    const replaced = await endWrites(agent, event, event.wrote ?? []);
    shownByHost(agent.notes, event, []);
    if (replaced.length === 0) return "";
    const messages = MESSAGES[(await words()).lang];
    return replaced.map((rival) => messages.replaced(printable(rival.path), agentName(rival))).join("\n");
  });
}

/** Records an event, and returns its news. */
export async function follow(project: Project, event: HostEvent, words: Words): Promise<string> {
  const isKnown = hasSession(project, event.session);
  const isLost = event.starts === "continued" && !isKnown;
  const records = event.read?.length || event.glimpsed?.length || event.background || event.delegated || event.started;
  const isQuiet = !event.news && event.starts !== "blank" && !event.failed?.length && event.delegated === undefined;
  // A conversation that has done nothing leaves no state behind.
  const isNew = !isKnown && !readNotes(project, event.session);
  if (!records && !isLost && (isQuiet || isNew)) return "";
  const run = (check: boolean): Promise<string> =>
    withAgent(project, { session: event.session, check }, async (agent) => {
      await observe(agent, event);
      return newsFor(agent, event, words, isLost);
    });
  // If the state is locked or cannot be written, it can still be looked at. The news is then told again next time.
  return (records || !isNew ? await attempt(() => run(false)) : undefined) ?? (await run(true));
}

/** The news of functions that the agent's edits call. It costs only a hash of their files, unless one has changed. */
export async function changedCallees(
  project: Project,
  { session }: HostEvent,
  configured: Configured,
): Promise<string | undefined> {
  const hashOf = memoized((path: string) => {
    const bytes = readProjectFile(project.root, path);
    return bytes ? sha256(bytes) : "";
  });
  const suspects = readNotes(project, session)?.callees.filter(({ file, version }) => hashOf(file) !== version) ?? [];
  const opened = suspects.length > 0 ? await configured() : undefined;
  if (!opened || opened.settings.hook_check === false) return undefined;
  return attempt(async () => (await import("../../guard/io/callees.ts")).calleeNews(opened, session, suspects));
}
