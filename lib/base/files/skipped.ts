// What a listing skips, and why.
import { causeOf, errnoOf } from "../failure.ts";
import { hasControl } from "../text.ts";

/** Something in the project that is not listed, and why. */
export interface Skipped {
  path: string;
  reason: string;
}

/** The reason given for a secret file. */
export const SECRET_FILE = "secret file";

/** The reason given for a folder that is a repository of its own. */
export const NESTED_REPOSITORY = "submodule or nested git repository";

/** Whether an error says that what was listed a moment ago has been deleted since, or its folder has. */
export function isGone(error: unknown): boolean {
  return errnoOf(error) === "ENOENT" || errnoOf(error) === "ENOTDIR";
}

/** The entry for a file or folder whose content is unknown. */
export function unreadable(what: "file" | "folder", path: string, error: unknown): Skipped {
  return { path, reason: `${what} cannot be read: ${causeOf(error)}` };
}

/** Whether the entry is of something that is still there, but cannot be read. */
export function isUnreadable({ reason }: Skipped): boolean {
  return /^(?:file|folder) cannot be read/.test(reason);
}

/** The files and folders among the entries that are still there, but cannot be read. */
export function unreadablePaths(skipped: readonly Skipped[]): Set<string> {
  return new Set(skipped.filter(isUnreadable).map(({ path }) => path));
}

/** Whether the entry is of a folder. Its name gives no secret away, even if that is `secrets`. */
export function isFolderEntry({ reason }: Skipped): boolean {
  return reason === NESTED_REPOSITORY || reason.startsWith("folder ");
}

/** Why the map does not take a name, if it does not. `strict` is the pattern `^[\w\-./]+$`, letters of any script allowed. */
export function nameProblem(path: string, strict: boolean): string | undefined {
  if (hasControl(path)) return "name holds a control character";
  return strict && /[^\p{L}\p{M}\p{N}_\-./]/u.test(path) ? "name is refused by --strict-names" : undefined;
}
