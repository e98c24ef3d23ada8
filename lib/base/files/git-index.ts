// Reads the paths out of git's index, so that tracked files are known with no git installed.

const STAT_BYTES = 40;
const EXTENDED_FLAG = 0x4000;

/** The paths in an index of version 2, 3 or 4, and the bytes that follow its entries. */
function readEntries(index: Buffer | undefined, idBytes: number): { paths: string[]; rest: Buffer } {
  if (!index || index.length < 12 || index.toString("latin1", 0, 4) !== "DIRC")
    return { paths: [], rest: Buffer.alloc(0) };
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
  return { paths, rest: index.subarray(entry, -idBytes) };
}

/** The data of an extension, which is a signature and a length before it. */
function extensionIn(rest: Buffer, signature: string): Buffer | undefined {
  for (let at = 0; at + 8 <= rest.length; at += 8 + rest.readUInt32BE(at + 4)) {
    if (rest.toString("latin1", at, at + 4) === signature)
      return rest.subarray(at + 8, at + 8 + rest.readUInt32BE(at + 4));
  }
  return undefined;
}

/** The first bits of an EWAH bitmap. Each marker word gives a run of equal words, then a count of literal ones. */
function readBitmap(bitmap: Buffer, wanted: number): boolean[] {
  const bits: boolean[] = [];
  const end = bitmap.length < 8 ? 0 : Math.min(bitmap.length, 8 + 8 * bitmap.readUInt32BE(4));
  for (let at = 8, literals = 0; at + 8 <= end; at += 8) {
    const word = bitmap.readBigUInt64BE(at);
    if (literals-- > 0) for (let bit = 0n; bit < 64n; bit++) bits.push(((word >> bit) & 1n) === 1n);
    else {
      for (let run = 64 * Number((word >> 1n) & 0xffffffffn); run > 0 && bits.length < wanted; run--)
        bits.push((word & 1n) === 1n);
      literals = Number(word >> 33n);
    }
  }
  return bits;
}

/** The tracked paths. `read` gives a file of git's folder. `idBytes` is 20 with SHA-1, and 32 with SHA-256. */
export function trackedPaths(read: (name: string) => Buffer | undefined, idBytes: number): string[] {
  const { paths, rest } = readEntries(read("index"), idBytes);
  const link = extensionIn(rest, "link");
  if (!link) return paths;
  // A split index has only what differs from a shared one. An entry that replaces one of those has no name.
  const shared = readEntries(read(`sharedindex.${link.toString("hex", 0, idBytes)}`), idBytes).paths;
  const deleted = readBitmap(link.subarray(idBytes), shared.length);
  return [...shared.filter((_, at) => !deleted[at]), ...paths.filter((path) => path !== "")];
}
