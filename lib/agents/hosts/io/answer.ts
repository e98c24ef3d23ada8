// Answers one event of an editor.
import { join, resolve } from "node:path";
import { openProject } from "../../../base/io/project.ts";
import { readIfPresent } from "../../../base/io/read.ts";
import { realLocation } from "../../../base/io/safe-path.ts";
import type { Host, HostEvent } from "../event.ts";
import { newsText } from "../news.ts";
import { formatAnswer, parseEvent } from "../protocol.ts";
import { follow, ownPaths } from "./follow.ts";
import { attempt, type HookOptions } from "./options.ts";

function rootOf({ host, roots }: HostEvent): string {
  const named = host.rootVariable && process.env[host.rootVariable];
  // An editor with several folders open starts a hook in the one whose settings list it.
  return named || (roots.find((root) => realLocation(root) === process.cwd()) ?? roots[0] ?? ".");
}

/** Whether the host has a freshmap hook of its own, which will receive the same event. */
function hasOwnHook({ id, settings }: Host, root: string): boolean {
  const paths = [root, process.env.HOME ?? root].flatMap((dir) => settings.map((name) => join(dir, name)));
  return paths.some((path) => new RegExp(`freshmap.* hook ${id}\\b`).test(readIfPresent(path)?.toString() ?? ""));
}

async function contextFor(event: HostEvent, root: string, given: HookOptions): Promise<string> {
  const [stateDir, output] = [given.stateDir, given.output].map((path) => path && resolve(root, path));
  const options = { ...given, root, stateDir, output };
  // Most events need nothing from freshmap.json, and checking that file would be a quarter of their cost.
  const bare = await openProject({ ...options, settings: {} });
  // The map comes first, so that a hook which is killed while it waits for a scan has not marked any change as reported.
  const wantsMap = event.starts || event.ran || ownPaths(bare, options, event.wrote).length > 0;
  const maps = wantsMap ? await import("./map-context.ts") : undefined;
  const written = maps && (await attempt(() => maps.refreshMap(bare, options)));
  const heard = await attempt(() => follow(bare, event, options));
  if (!heard && !event.starts) return "";
  // An agent that hears of a change may turn to the map next.
  if (!maps) await attempt(async () => (await import("./map-context.ts")).refreshMap(bare, options));

  const project = await attempt(() => openProject(options));
  const { maxContext } = event.host;
  const limit = event.starts ? maxContext / 2 : maxContext;
  const news = heard ? newsText(heard.news, (project ?? bare).lang, limit, heard.own) : "";
  if (!event.starts || !maps || !project) return news;
  const map = await attempt(() => maps.mapContext(project, options, written, maxContext - news.length - 2));
  return [news, map].filter(Boolean).join("\n\n");
}

/** What to print for an event, which is often nothing. It fails only if the text is no event. */
export async function answerEvent(host: Host, text: string, options: HookOptions): Promise<string> {
  const event = parseEvent(host, text);
  const root = options.root ?? rootOf(event);
  if (event.host !== host && hasOwnHook(event.host, root)) return "";
  return formatAnswer(event, (await attempt(() => contextFor(event, root, options))) ?? "");
}
