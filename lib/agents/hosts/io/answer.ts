// Answers one event of a host.

import { resolve } from "node:path";
import { openProject, type Project } from "../../../base/io/project.ts";
import { pathFromRoot } from "../../../base/io/safe-path.ts";
import { readNotes, withAgent } from "../../guard/io/agent.ts";
import { SENDER } from "../../guard/messages.ts";
import type { Host, HostEvent, Reply } from "../event.ts";
import { mayBeTask } from "../leads.ts";
import { formatAnswer, parseEvent } from "../protocol.ts";
import { beforeWrite } from "./before-write.ts";
import { asSender, type Configured, changedCallees, follow, inProject, recordWrites } from "./follow.ts";
import { attempt, type HookOptions } from "./options.ts";
import type { Refreshed } from "./refresh.ts";
import { followWorkTree, hasHookIn, projectFolder } from "./root.ts";
import { pathSettings } from "./settings.ts";

/** The blank lines between the parts of an answer. */
const SEPARATORS = 8;

/** The options with their paths taken from the root. Another work tree must not write to a place outside itself. */
function optionsFor(root: string, given: HookOptions, moved: boolean): HookOptions {
  const [stateDir, output] = [given.stateDir, given.output].map((path) => {
    const absolute = path && resolve(root, path);
    return absolute && moved && pathFromRoot(root, absolute) === undefined ? undefined : absolute;
  });
  return { ...given, root, stateDir, output };
}

/** Whether this is the first answer that the agent sees in a work tree to which it has moved. */
async function arrives(project: Project, event: HostEvent): Promise<boolean> {
  if ((!event.starts && event.news !== "tell") || readNotes(project, event.session)?.briefed) return false;
  await withAgent(project, event, ({ notes }) => Object.assign(notes, { briefed: true }));
  return true;
}

/** The leads for a prompt, or undefined if the index was not asked. */
async function search({ prompt = "", news }: HostEvent, options: HookOptions): Promise<string | undefined> {
  if (news !== "tell" || !mayBeTask(prompt) || prompt.includes(SENDER)) return undefined;
  const project = await openProject(options);
  return project.settings.hook_leads === false ? undefined : (await import("./leads.ts")).leadsFor(project, prompt);
}

/** Notes what the agent's edits call, so that it hears if one of those functions changes. */
async function noteCalls(
  { session, wrote = [] }: HostEvent,
  configured: Configured,
  map: Refreshed | undefined,
): Promise<void> {
  const project = await configured();
  if (!map || !project || project.settings.hook_check === false) return;
  const paths = wrote.map(({ path }) => path);
  await (await import("../../guard/io/callees.ts")).noteCallees(project, session, paths, map.update);
}

async function replyTo(given: HostEvent, options: HookOptions, moved: boolean): Promise<Reply> {
  // Most events need little from freshmap.json.
  const bare = await openProject({ ...options, settings: await pathSettings(options.root ?? ".") });
  const event = inProject(bare, options, (await attempt(() => asSender(bare, given))) ?? given);
  let opened: Promise<Project | undefined> | undefined;
  const configured = () => (opened ??= attempt(() => openProject(options)));
  const wordsIn = (room: number) => async () => {
    const { lang, settings } = (await configured()) ?? bare;
    return { lang, room, notice: settings.hook_notice !== false };
  };
  const refresh = () => attempt(async () => (await import("./refresh.ts")).refreshMap(bare, options));
  if (event.ends) return (await import("./end-of-turn.ts")).endOfTurn(bare, event, configured);
  if (given.editing) {
    const paths = given.editing.map(({ path }) => path);
    return beforeWrite(bare, event, paths, wordsIn(event.host.maxContext));
  }
  const briefs = (moved && (await attempt(() => arrives(bare, event)))) || event.starts !== undefined;
  // Other agents wait for its claims, so they end first. Then comes what is slow, so that a hook which is killed
  // while it waits has not marked any change as reported.
  const warning = event.wrote?.length ? await attempt(() => recordWrites(bare, event, wordsIn(0))) : undefined;
  const leads = await attempt(() => search(event, options));
  const wantsMap = briefs || event.ran || event.wrote?.length;
  let update = wantsMap ? await refresh() : undefined;
  if (event.wrote?.length) await attempt(() => noteCalls(event, configured, update));
  const callees = event.news === "tell" ? await changedCallees(bare, event, configured) : undefined;
  const room = event.host.maxContext - Buffer.byteLength([warning, callees, leads].join("")) - SEPARATORS;
  const news = (await attempt(() => follow(bare, event, wordsIn(briefs ? room / 2 : room)))) ?? "";
  // An agent that hears of a change may turn to the map next.
  if (news && !wantsMap) update = await refresh();
  // The briefing updates the index itself. After a search, it catches up with what other commands have stored.
  if (!briefs && (update?.changed || leads !== undefined)) {
    await attempt(async () => (await import("../../../query/index/io/warm.ts")).warmIndex(bare));
  }
  const project = briefs ? await configured() : undefined;
  const brief = async (it: Project) =>
    (await import("./brief.ts")).brief(it, options, update?.path, room - Buffer.byteLength(news));
  const briefing = project && (await attempt(() => brief(project)));
  return { text: [warning, news, callees, briefing, leads].filter(Boolean).join("\n\n") };
}

/** What to print for an event, which is often nothing. It fails only if the text is no event. */
export async function answerEvent(host: Host, text: string, given: HookOptions): Promise<string> {
  const event = parseEvent(host, text);
  const folder = given.root ?? projectFolder(event, given.plugin ? event.host : host);
  // A host that runs another's hooks sends the same event to its own, if it has one.
  const folders = [folder, process.env.HOME ?? folder];
  const rivals = new Set(event.host === host ? [] : [event.host]);
  // Codex reads Claude Code's plugins, but not its settings.
  if (given.plugin && !event.host.runsHooksInProject) rivals.add(host);
  if ([...rivals].some((rival) => folders.some((each) => hasHookIn(each, rival)))) return "";
  const root = given.root ?? followWorkTree(folder, event);
  const moved = root !== folder;
  return formatAnswer(
    event,
    (await attempt(() => replyTo(event, optionsFor(root, given, moved), moved))) ?? { text: "" },
  );
}
