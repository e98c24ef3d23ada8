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

async function startResident(root) {
  const [program, ...args] = command("resident");
  const child = spawn(program, args, { cwd: root, env: SERVED, stdio: "ignore" });
  while (![...listeners().values()].includes(child.pid)) await Bun.sleep(50);
  return child;
}

/** Measures jobs, with a resident process in each folder where one runs freshmap. */
export async function served(jobs, rounds) {
  const residents = new Map();
  for (const job of Object.values(jobs).filter(({ env }) => env)) {
    if (!residents.has(job.cwd)) residents.set(job.cwd, await startResident(job.cwd));
    Object.assign(job, { env: SERVED, server: residents.get(job.cwd).pid });
  }
  const results = await measure(jobs, rounds);
  for (const child of residents.values()) {
    child.kill();
    await once(child, "exit");
  }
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
