// Reads one file for the map.
import { statSync } from "node:fs";
import { unlessThrown } from "../../base/failure.ts";
import { type Stamp, stampOf } from "../../base/files/stamp.ts";
import { chunksOf, sha256Hasher } from "../../base/io/digest.ts";
import { withFile } from "../../base/io/read.ts";
import { isMarked } from "../../render/marker.ts";

/** A file's hash, its stamp from before the read, and the bytes that were hashed if they were kept. */
export interface Source {
  stamp: Stamp;
  hash: string;
  bytes: Buffer | undefined;
}

/** Streams a file through the hash, keeping its bytes if there are at most `keepUpTo`. Undefined if freshmap made it. */
export function readSource(absolute: string, keepUpTo: number): Source | undefined {
  return withFile(absolute, (fd, stamp) => {
    const kept: Buffer[] = [];
    let size = 0;
    let marked = false;
    function* chunks(): Generator<Buffer> {
      for (const chunk of chunksOf(fd)) {
        marked = size === 0 && isMarked(chunk);
        if (marked) return;
        size += chunk.length;
        if (size <= keepUpTo) kept.push(Buffer.from(chunk));
        yield chunk;
      }
    }
    const hash = `sha256:${sha256Hasher(chunks())}`;
    return marked
      ? undefined
      : { stamp, hash, bytes: size > keepUpTo ? undefined : kept.length === 1 ? kept[0] : Buffer.concat(kept) };
  });
}

/** A file's stamp, or undefined if it has none to be had. */
export function currentStamp(absolute: string, now: number): Stamp | undefined {
  return unlessThrown(() => stampOf(statSync(absolute), now));
}
