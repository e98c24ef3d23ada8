#!/usr/bin/env -S bun --no-env-file --no-install --config=/dev/null
// The command. The flags above keep Bun from running a project's configuration.
import { handover } from "../lib/base/io/caller.ts";
import { setShortLived } from "../lib/base/io/heap.ts";
import { runCommand } from "./commands.ts";

async function main(args: string[]): Promise<number> {
  setShortLived(true);
  const code = await runCommand(args);
  // Only a hook leaves a resident process behind.
  const { isAbsent, project } = handover() ?? {};
  if (args[0] === "hook" && isAbsent && project)
    await (await import("../lib/resident/io/start.ts")).startResident(project);
  return code;
}

/** It never settles, since the process ends first. Bytecode is CommonJS, which has no top-level await. */
export const running: Promise<never> = main(process.argv.slice(2)).then((code) => process.exit(code));
