// Compares a file's cached record with its current state.
import { SECOND_MS, type Stamp, sameMetadata } from "../base/files/stamp.ts";

/** `loaded`: there was no record (Procedure A). `synced`: the record did not match (Procedure B). */
export type FileState = "loaded" | "valid" | "synced";

/** A file's metadata and the SHA-256 of its content. */
export interface Version {
  stamp: Stamp;
  hex: string;
}

function isCoarse({ ctime }: Stamp): boolean {
  return ctime % SECOND_MS === 0;
}

/** Whether two stamps differ in no more than the precision of their ctime. It proves nothing about content. */
function looksUntouched(a: Stamp, b: Stamp): boolean {
  const coarsen = (stamp: Stamp): Stamp => ({ ...stamp, ctime: Math.floor(stamp.ctime / SECOND_MS) });
  return isCoarse(a) || isCoarse(b) ? sameMetadata(coarsen(a), coarsen(b)) : sameMetadata(a, b);
}

/** The verdict on one file. A touched file is `synced` with its content unchanged. */
export function verdictOn(recorded: Version | undefined, current: Version): { state: FileState; changed: boolean } {
  if (!recorded) return { state: "loaded", changed: false };
  const changed = recorded.hex !== current.hex;
  return { state: changed || !looksUntouched(recorded.stamp, current.stamp) ? "synced" : "valid", changed };
}
