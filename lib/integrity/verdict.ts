// What a file's record and its present state add up to.
import { type Stamp, sameMetadata } from "./stamp.ts";

/** `loaded`: there was no record (Procedure A). `synced`: the record did not match (Procedure B). */
export type FileState = "loaded" | "valid" | "synced";

/** A file's metadata and the SHA-256 of its content. */
export interface Version {
  stamp: Stamp;
  hex: string;
}

/** The verdict on one file. A touched file is `synced` with its content unchanged. */
export function verdictOn(recorded: Version | undefined, current: Version): { state: FileState; changed: boolean } {
  if (!recorded) return { state: "loaded", changed: false };
  const changed = recorded.hex !== current.hex;
  return { state: changed || !sameMetadata(recorded.stamp, current.stamp) ? "synced" : "valid", changed };
}
