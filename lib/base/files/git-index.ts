// Reads the paths out of git's index, so that tracked files are known with no git installed.

const STAT_BYTES = 40;
const EXTENDED_FLAG = 0x4000;

/** The paths in an index of version 2, 3 or 4. `idBytes` is 20 in a SHA-1 repository and 32 in a SHA-256 one. */
export function trackedPaths(index: Buffer, idBytes: number): string[] {
  if (index.length < 12 || index.toString("latin1", 0, 4) !== "DIRC") return [];
  const compressed = index.readUInt32BE(4) === 4;
  const paths: string[] = [];
  let previous: Buffer = Buffer.alloc(0);
  let entry = 12;
  for (let left = index.readUInt32BE(8); left > 0; left--) {
    const flags = entry + STAT_BYTES + idBytes;
    if (flags + 2 >= index.length) break;
    let start = flags + (index.readUInt16BE(flags) & EXTENDED_FLAG ? 4 : 2);
    // Version 4 stores how many bytes to drop from the previous path, then what to append.
    let drop = -1;
    for (let more = compressed; more; start++) {
      const byte = index[start] ?? 0;
      drop = (drop + 1) * 128 + (byte & 127);
      more = byte > 127;
    }
    const end = index.indexOf(0, start);
    if (end < 0) break;
    if (compressed) {
      previous = Buffer.concat([previous.subarray(0, previous.length - drop), index.subarray(start, end)]);
      paths.push(previous.toString());
      entry = end + 1;
    } else {
      paths.push(index.toString("utf8", start, end));
      entry += (end - entry + 8) & ~7;
    }
  }
  return paths;
}
