// Answers one event of a host.
import { resolve } from "node:path";
import { openProject, type Project } from "../../../base/io/project.ts";
import { pathFromRoot } from "../../../base/io/safe-path.ts";
import type { Host, HostEvent } from "../event.ts";
import { newsText } from "../news.ts";
import { formatAnswer, parseEvent } from "../protocol.ts";
import { follow, ownPaths } from "./follow.ts";
import { conversationOf, hasFlag, setFlag } from "./marks.ts";
import { attempt, type HookOptions } from "./options.ts";
import { followWorkTree, hasHookIn, projectFolder } from "./root.ts";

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

async function contextFor(event: HostEvent, options: HookOptions, moved: boolean): Promise<string> {
  // Most events need nothing from freshmap.json, and checking that file would be a quarter of their cost.
  const bare = await openProject({ ...options, settings: {} });
  const briefs = (moved && (await attempt(() => arrives(bare, event)))) || event.starts !== undefined;
  const refresh = () => attempt(async () => (await import("./refresh.ts")).refreshMap(bare, options, briefs));
  // The map comes first, so that a hook which is killed while it waits for a scan has not marked any change as reported.
  const wantsMap = briefs || event.ran || ownPaths(bare, options, event.wrote).length > 0;
  const written = wantsMap ? await refresh() : undefined;
  const heard = await attempt(() => follow(bare, event, options));
  if (!heard && !briefs) return "";
  // An agent that hears of a change may turn to the map next.
  if (!wantsMap) await refresh();

  const project = await attempt(() => openProject(options));
  const { lang, settings } = project ?? bare;
  const { maxContext } = event.host;
  const limit = briefs ? maxContext / 2 : maxContext;
  const news = heard ? newsText(heard.news, lang, limit, { ...heard, notice: settings.hook_notice }) : "";
  if (!briefs || !project) return news;
  const room = maxContext - Buffer.byteLength(news) - 2;
  const briefing = await attempt(async () => (await import("./brief.ts")).brief(project, options, written, room));
  return [news, briefing].filter(Boolean).join("\n\n");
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
