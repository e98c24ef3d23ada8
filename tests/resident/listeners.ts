// Finds resident processes, on Linux.
import { existsSync, readFileSync } from "node:fs";

/** The process id of each resident process that listens, by the path of its socket. */
export function listeners() {
  const names = readFileSync("/proc/net/unix", "utf8").matchAll(/ 00010000 .* (\/tmp\/freshmap-\d+\/\S+)\.(\d+)$/gm);
  // Each listens under a name of its own first. Until it has renamed that, the socket may be a dead one's.
  const placed = [...names].filter(([, path, pid]) => existsSync(path) && !existsSync(`${path}.${pid}`));
  return new Map(placed.map(([, path, pid]) => [path, Number(pid)]));
}
