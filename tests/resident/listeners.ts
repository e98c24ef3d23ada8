// Finds resident processes, on Linux.
import { existsSync, readFileSync } from "node:fs";

/** The process id of each resident process that listens, by the path of its socket. */
export function listeners() {
  const names = readFileSync("/proc/net/unix", "utf8").matchAll(/ 00010000 .* (\/tmp\/freshmap-\d+\/\S+)\.(\d+)$/gm);
  return new Map([...names].filter(([, path]) => existsSync(path)).map(([, path, pid]) => [path, Number(pid)]));
}
