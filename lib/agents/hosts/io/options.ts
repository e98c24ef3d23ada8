// A hook's options and error handling.
import { causeOf } from "../../../base/failure.ts";
import { log } from "../../../base/io/log.ts";
import type { ProjectOptions } from "../../../base/io/project.ts";

/** The options of a hook. The host chooses the current folder, so `output` and `stateDir` are relative to the root. */
export interface HookOptions extends Omit<ProjectOptions, "exclude"> {
  /** The map's file, if it is not the default. */
  output?: string | undefined;
  /** The tokens to spend at the start of a conversation. What the briefing leaves of them goes to the map. */
  budget?: number | undefined;
  /** The hook is the plugin's, which stays silent in a project that has hooks of its own. */
  plugin?: boolean | undefined;
}

/** Runs one step of a hook. If it fails, standard error says why, and the other steps go on. */
export async function attempt<Result>(step: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await step();
  } catch (error) {
    await log("info", `freshmap hook: ${causeOf(error)}`);
    return undefined;
  }
}
