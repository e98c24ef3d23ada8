// Jobs that run freshmap, alone or beside a resident process.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { listeners } from "../resident/listeners.ts";
import { measure } from "./measure.ts";
import { command } from "./workbench.ts";

export const ALONE = { ...process.env, FRESHMAP_RESIDENT: "0" };
const SERVED = { ...process.env, FRESHMAP_RESIDENT: "1" };

/** A command that does its own work. `before` runs first, and is not timed. */
export const freshmap = (cwd, args, before) => ({ command: command(...args), cwd, before, env: ALONE });

/** Measures jobs beside a resident process. */
export async function served(root, jobs, rounds) {
  const [program, ...args] = command("resident");
  const child = spawn(program, args, { cwd: root, env: SERVED, stdio: "ignore" });
  while (![...listeners().values()].includes(child.pid)) await Bun.sleep(50);
  for (const job of Object.values(jobs)) if (job.env) Object.assign(job, { env: SERVED, server: child.pid });
  const results = await measure(jobs, rounds);
  child.kill();
  await once(child, "exit");
  return results;
}

/** A job that asks about the next name each time, so that no answer is one that has just been given. */
export function inTurn(names, jobFor) {
  let turn = 0;
  const job = jobFor(names[0]);
  const { before } = job;
  job.before = () => {
    job.command = jobFor(names[turn++ % names.length]).command;
    return before?.();
  };
  return job;
}
