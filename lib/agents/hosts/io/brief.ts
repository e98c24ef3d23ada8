// Sets up a context that begins: its briefing, the script with which it asks questions, and the index for its leads.

import { accessSync, constants, rmSync } from "node:fs";
import { join } from "node:path";
import { ensureStateDir, hasOwnStateDir, type Project } from "../../../base/io/project.ts";
import { readIfPresent } from "../../../base/io/read.ts";
import { selfCommand } from "../../../base/io/runtime.ts";
import { statusOf } from "../../../base/io/safe-path.ts";
import { writeAtomically } from "../../../base/io/write.ts";
import { shellWord } from "../../../base/text.ts";
import { analyser } from "../../../languages/io/analyser.ts";
import { languages } from "../../../languages/list.ts";
import { documentOptions } from "../../../patch/io/output.ts";
import { computeUpdate, type Update } from "../../../patch/io/update.ts";
import { mapOf } from "../../../patch/snapshot.ts";
import { hasStore } from "../../../query/index/io/store.ts";
import { FEW_FILES, warmIndex } from "../../../query/index/io/warm.ts";
import { renderDocument } from "../../../render/document.ts";
import { BRIEFING_BYTES, briefingText } from "../briefing/text.ts";
import { prepareLeads } from "./leads.ts";
import { attempt, type HookOptions } from "./options.ts";

/** Few enough that paths and commands do not overrun a budget. */
const BYTES_PER_TOKEN = 3;
/** A map any smaller says no more than the briefing. */
const LEAST_MAP_TOKENS = 300;

/** Writes a script that runs the command, and returns its path. Whatever else is there came with the project, and goes. */
function writeScript(project: Project, command: string): string {
  const path = join(ensureStateDir(project), "query");
  const content = `#!/bin/sh\n# Written by \`freshmap hook\` for each conversation.\nexec ${command} "$@"\n`;
  const status = statusOf(path);
  if (!status?.isFile() || !(status.mode & constants.S_IXUSR) || readIfPresent(path)?.toString() !== content) {
    rmSync(path, { force: true });
    writeAtomically({ path, content, mode: 0o755 });
  }
  accessSync(path, constants.X_OK);
  return path;
}

/** What an agent types before a question, in any folder. It is one short word where a script can be kept. */
async function queryCommand(project: Project): Promise<string> {
  const words = [...selfCommand("scripts/freshmap"), "query", "--raw", "--root", project.root];
  const command = [...words, "--state-dir", project.stateDir].map(shellWord).join(" ");
  // Projects may share a state folder that is not the default.
  const script = hasOwnStateDir(project) ? undefined : await attempt(async () => writeScript(project, command));
  return script === undefined ? command : shellWord(script);
}

/** Has the index ready for leads and for the check of the agent's edits. A large project's first is built in the background. */
async function prepareIndex(project: Project, { files }: Update): Promise<void> {
  const { hook_leads = true, hook_check = true } = project.settings;
  const wanted = [...(hook_leads ? ["search"] : []), ...(hook_check ? ["symbols"] : [])];
  const build = files.length > FEW_FILES ? wanted.filter((name) => !hasStore(project, name)) : [];
  if (hook_leads && !build.includes("search")) await prepareLeads(project, files);
  if (build.length > 0) await warmIndex(project, { build });
}

/** The briefing, and with a budget the map, in `room` bytes. It takes no lock, so it is current even if `refreshMap` failed. */
export async function brief(
  project: Project,
  { budget }: HookOptions,
  mapPath: string | undefined,
  room: number,
): Promise<string> {
  const update = await computeUpdate(project, { scan: "sweep", analyser });
  await attempt(() => prepareIndex(project, update));
  const map = mapOf(await update.snapshot());
  const limit = Math.min(room, BRIEFING_BYTES, budget === undefined ? room : budget * BYTES_PER_TOKEN);
  const briefing = briefingText(map, { ...project, mapPath, command: await queryCommand(project) }, limit);
  const size = Buffer.byteLength(briefing) + 2;
  const tokens = (budget ?? 0) - Math.ceil(size / BYTES_PER_TOKEN);
  if (tokens < LEAST_MAP_TOKENS) return briefing;
  const how = await documentOptions(languages, project, { budget: tokens }, "markdown");
  const fitted = await attempt(async () => {
    const text = await renderDocument(map, { ...how, maxCharacters: room - size });
    // Each character beyond ASCII takes more than a byte.
    const excess = size + Buffer.byteLength(text) - room;
    return excess > 0 ? renderDocument(map, { ...how, maxCharacters: text.length - excess }) : text;
  });
  return fitted ? `${briefing}\n\n${fitted}` : briefing;
}
