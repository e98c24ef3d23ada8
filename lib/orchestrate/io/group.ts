// Process groups: signalling one, and what Linux can tell about them.
import { readdirSync } from "node:fs";
import { readIfPresent } from "../../base/io/read.ts";

function statOf(pid: string): { state: string; group: number; foreground: number } | undefined {
  const text = readIfPresent(`/proc/${pid}/stat`)?.toString();
  if (!text) return undefined;
  const [state = "", , group, , , foreground] = text.slice(text.lastIndexOf(")") + 2).split(" ");
  return { state, group: Number(group), foreground: Number(foreground) };
}

/** Signals every process of a group, and says whether there was one. */
export function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    return false;
  }
}

/** Whether a process of the group still runs. In a container, dead orphans may wait long to be reaped. */
export function groupRuns(group: number): boolean {
  if (!signalGroup(group, 0)) return false;
  if (!statOf("self")) return true;
  return readdirSync("/proc").some((name) => {
    const stat = /^\d+$/.test(name) ? statOf(name) : undefined;
    return stat?.group === group && stat.state !== "Z";
  });
}

/** Whether this process is a background job, which would be suspended for reading its terminal. */
export function inBackground(): boolean {
  const stat = statOf("self");
  return stat !== undefined && stat.foreground > 0 && stat.foreground !== stat.group;
}
