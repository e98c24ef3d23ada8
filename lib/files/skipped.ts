// What a listing passes over, and why.
import { causeOf } from "../failure.ts";
import { hasControl } from "../text.ts";

/** Something in the project that is not listed, and why. */
export interface Skipped {
  path: string;
  reason: string;
}

/** The reason given for a secret file. */
export const SECRET_FILE = "secret file";

/** The entry for a file or folder whose content is unknown. */
export function unreadable(what: "file" | "folder", path: string, error: unknown): Skipped {
  return { path, reason: `${what} cannot be read: ${causeOf(error)}` };
}

/** Whether the entry is of something that is still there, but cannot be read. */
export function isUnreadable({ reason }: Skipped): boolean {
  return /^(?:file|folder) cannot be read/.test(reason);
}

/** Why the map does not take a name, if it does not. `strict` is the pattern `^[\w\-./]+$`, letters of any script allowed. */
export function nameProblem(path: string, strict: boolean): string | undefined {
  if (hasControl(path)) return "name holds a control character";
  return strict && /[^\p{L}\p{M}\p{N}_\-./]/u.test(path) ? "name is refused by --strict-names" : undefined;
}
