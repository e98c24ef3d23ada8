// How a file is described in the data of `hash` and `validate`.
import { baseOf } from "../base/files/paths.ts";
import type { Stamp } from "../base/files/stamp.ts";

/** A file's metadata. `mtime` is ISO 8601 in UTC, and `hash` is `<algorithm>:<hex>`. */
export interface FileRecord {
  path: string;
  name: string;
  size: number;
  mtime: string;
  hash: string;
}

/** Describes one file. */
export function fileRecord(path: string, stamp: Stamp, hash: string): FileRecord {
  return { path, name: baseOf(path), size: stamp.size, mtime: new Date(stamp.mtime).toISOString(), hash };
}
