// A resident process for a test, and commands that ask it.
import { join } from "node:path";
import { socketFolder, socketName } from "../../lib/resident/io/address.ts";
import { bin, checkout, start, until } from "../support/run.ts";
import { listeners } from "./listeners.ts";

export const ON = { FRESHMAP_RESIDENT: "1" };

/** The argument list that starts `freshmap` through its client. */
export function client(runtime = "bun") {
  return [...bin(runtime).slice(0, -1), join(import.meta.dirname, "source-bin.ts")];
}

/** Runs a command that may be served. */
export function ask(cwd, args, { runtime, env, ...options } = {}) {
  return start([...client(runtime), ...args], { cwd, env: { ...ON, ...env }, ...options }).done;
}

/** Where a project's resident process on Bun listens. */
export function socketOf(root) {
  return join(socketFolder(true), socketName(checkout, root));
}

/** Starts `freshmap ARGS` in a project, and waits until it listens. */
export async function reside(cwd, args = ["resident"], { runtime, ...options } = {}) {
  const started = start([...client(runtime), ...args], { cwd, env: ON, ...options });
  await until(() => [...listeners().values()].includes(started.child.pid), "the socket");
  return started;
}
