// Answers one event of a host.
import { resolve } from "node:path";
import { openProject, type Project } from "../../../base/io/project.ts";
import { pathFromRoot } from "../../../base/io/safe-path.ts";
import type { Host, HostEvent } from "../event.ts";
import { mayBeTask } from "../leads.ts";
import { newsText } from "../news.ts";
import { formatAnswer, parseEvent } from "../protocol.ts";
import { follow, ownPaths } from "./follow.ts";
import { conversationOf, hasFlag, setFlag } from "./marks.ts";
import { attempt, type HookOptions } from "./options.ts";
import { followWorkTree, hasHookIn, projectFolder } from "./root.ts";

/** The blank lines between the news, the briefing and the leads. */
const SEPARATORS = 4;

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
  const how = conversationOf(project, event);
  if ((!event.starts && event.news !== "tell") || (await hasFlag(project, how, "briefed"))) return false;
  await setFlag(project, how, "briefed", true);
  return true;
}

/** The leads for a prompt, or undefined if the index was not asked. */
async function search({ prompt = "" }: HostEvent, options: HookOptions): Promise<string | undefined> {
  if (!mayBeTask(prompt)) return undefined;
  const project = await openProject(options);
  return project.settings.hook_leads === false ? undefined : (await import("./leads.ts")).leadsFor(project, prompt);
}

async function contextFor(event: HostEvent, options: HookOptions, moved: boolean): Promise<string> {
  // Most events need nothing from freshmap.json, and checking that file would be a quarter of their cost.
  const bare = await openProject({ ...options, settings: {} });
  const briefs = (moved && (await attempt(() => arrives(bare, event)))) || event.starts !== undefined;
  const refresh = () => attempt(async () => (await import("./refresh.ts")).refreshMap(bare, options));
  // What is slow comes first, so that a hook which is killed while it waits has not marked any change as reported.
  const leads = await attempt(() => search(event, options));
  const wantsMap = briefs || event.ran || ownPaths(bare, options, event.wrote).length > 0;
  let update = wantsMap ? await refresh() : undefined;
  const heard = await attempt(() => follow(bare, event, options));
  // An agent that hears of a change may turn to the map next.
  if (heard && !wantsMap) update = await refresh();
  // The briefing updates the index itself. After a search, it catches up with what other commands have stored.
  if (!briefs && (update?.changed || leads !== undefined)) {
    await attempt(async () => (await import("../../../query/index/io/warm.ts")).warmIndex(bare));
  }
  if (!heard && !briefs) return leads ?? "";

  const project = await attempt(() => openProject(options));
  const { lang, settings } = project ?? bare;
  const room = event.host.maxContext - Buffer.byteLength(leads ?? "") - SEPARATORS;
  const news = heard
    ? newsText(heard.news, lang, briefs ? room / 2 : room, { ...heard, notice: settings.hook_notice })
    : "";
  const brief = async (it: Project) =>
    (await import("./brief.ts")).brief(it, options, update?.path, room - Buffer.byteLength(news));
  const briefing = briefs && project ? await attempt(() => brief(project)) : undefined;
  return [news, briefing, leads].filter(Boolean).join("\n\n");
}

/** What to print for an event, which is often nothing. It fails only if the text is no event. */
export async function answerEvent(host: Host, text: string, given: HookOptions): Promise<string> {
  const event = parseEvent(host, text);
  const folder = given.root ?? projectFolder(event, host);
  // A host that runs another's hooks sends the same event to its own, if it has one.
  const folders = [folder, process.env.HOME ?? folder];
  if (event.host !== host && folders.some((each) => hasHookIn(each, event.host))) return "";
  const root = given.root ?? followWorkTree(folder, event);
  const moved = root !== folder;
  return formatAnswer(event, (await attempt(() => contextFor(event, optionsFor(root, given, moved), moved))) ?? "");
}
