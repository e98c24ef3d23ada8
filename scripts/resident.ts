// `resident`: keeps a project's state in memory, and runs commands for other processes. A hook starts it.
import { Failure, quote } from "../lib/base/failure.ts";
import { defineCommand, type Main } from "../lib/base/io/command.ts";
import { projectOptions } from "../lib/base/io/input.ts";
import { ensureStateDir, openProject, type ProjectOptions } from "../lib/base/io/project.ts";
import { resideUntilIdle } from "../lib/resident/io/background.ts";
import { Resident } from "../lib/resident/io/resident.ts";
import { runCommand } from "./commands.ts";

const IDLE_SECONDS = 900;

/** Makes this process the project's resident. */
export async function reside(options: ProjectOptions): Promise<Resident> {
  return Resident.start(await openProject({ ...options, settings: {} }), runCommand);
}

/** The command. */
export const main: Main = defineCommand({
  name: "resident",
  description: "Keeps the project's state in memory, so that query, diff, check and the hooks answer sooner.",
  usage: ["[--root DIR] [--idle SECONDS]"],
  examples: ["freshmap resident &"],
  flags: {
    idle: { type: "number", value: "SECONDS", help: `End after this long unasked (default: ${IDLE_SECONDS})` },
  },
  async run({ flags, operands: [extra] }) {
    if (extra !== undefined)
      throw new Failure("usage", `resident takes no operand ${quote(extra)}. Name the project with --root.`);
    const project = await openProject({ ...projectOptions(flags), settings: {} });
    ensureStateDir(project);
    await resideUntilIdle(project, runCommand, flags.idle ?? IDLE_SECONDS);
    return { exitCode: 0 };
  },
});

if (import.meta.main) process.exit(await main(process.argv.slice(2)));
