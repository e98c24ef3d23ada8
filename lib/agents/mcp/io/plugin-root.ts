// Finds the project when a host has started the server in a plugin's own folder, as Copilot CLI does.
import { basename, join } from "node:path";
import { parse } from "yaml";
import { Failure } from "../../../base/failure.ts";
import { textIfPresent } from "../../../base/io/read.ts";
import { realLocation } from "../../../base/io/safe-path.ts";
import { objectOf, textsOf } from "../../hosts/event.ts";

/** Whether the current folder is that of the plugin which started this process. */
export function startedInPlugin(): boolean {
  const { CLAUDE_PLUGIN_ROOT, PLUGIN_ROOT } = process.env;
  return textsOf(CLAUDE_PLUGIN_ROOT, PLUGIN_ROOT).some((folder) => realLocation(folder) === process.cwd());
}

/** The folder of the host's session. Ask at each call: Copilot CLI may record it only after it has started the server. */
export function sessionFolder(): string {
  const {
    COPILOT_PROJECT_DIR,
    CLAUDE_PROJECT_DIR,
    COPILOT_AGENT_SESSION_ID: id,
    COPILOT_HOME,
    HOME = "",
  } = process.env;
  const record = id && join(COPILOT_HOME || join(HOME, ".copilot"), "session-state", basename(id), "workspace.yaml");
  const recorded = record && objectOf(parse(textIfPresent(record))).cwd;
  const [folder] = textsOf(recorded, COPILOT_PROJECT_DIR, CLAUDE_PROJECT_DIR);
  if (folder !== undefined) return folder;
  const advice = "Use the `freshmap` command, or register the server with `freshmap install HOST --mcp`.";
  throw new Failure("usage", `The host started this server in the plugin's folder, and names no project. ${advice}`);
}
