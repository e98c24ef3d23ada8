// The closed set of causes a command can fail with, and the error that carries one.

/** Names the cause of a failure; it is `data.code` in the envelope. */
export type FailureCode =
  | "usage"
  | "bad_input"
  | "file_inaccessible"
  | "unsafe_path"
  | "secret_file"
  | "limit_exceeded"
  | "lock_timeout"
  | "version_conflict"
  | "newer_format"
  | "no_cache"
  | "foreign_output"
  | "write_failed"
  | "stale"
  | "report_mismatch"
  | "checksum_mismatch"
  | "parser_unavailable"
  | "git_failed"
  | "check_failed"
  | "step_failed"
  | "approval_required"
  | "interrupted"
  | "internal";

/** An expected failure. Its message says which file or field, and what to do; `details` join `data`. */
export class Failure extends Error {
  readonly code: FailureCode;
  readonly details: object;

  constructor(code: FailureCode, message: string, details: object = {}) {
    super(message);
    this.name = "Failure";
    this.code = code;
    this.details = details;
  }
}

const EXIT_CODES: ReadonlyMap<unknown, number> = new Map<FailureCode, number>([
  ["usage", 2],
  ["lock_timeout", 75],
  ["approval_required", 77],
  ["interrupted", 130],
]);

/** The exit status for a failure's code, ours or one passed down a pipe. */
export function exitCodeOf(code: unknown): number {
  return EXIT_CODES.get(code) ?? 1;
}

/** A value as messages show it: in double quotes, on one line, and cut if very long. */
export function quote(value: string): string {
  return JSON.stringify(value.length > 500 ? `${value.slice(0, 500)}…` : value);
}

/** The system's name for an error, such as `ENOENT`. */
export function errnoOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "no such file or folder",
  ENOTDIR: "a part of the path is not a folder",
  EISDIR: "it is a folder",
  EEXIST: "a file is in the way",
  EACCES: "permission denied",
  EPERM: "permission denied",
  ELOOP: "too many symbolic links",
  ENAMETOOLONG: "the name is too long",
  ENOSPC: "no space left on the disk",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file size limit is reached",
  EROFS: "the file system is read-only",
};

/** Why something failed, in words that are the same on every runtime and hold no absolute path. */
export function causeOf(error: unknown): string {
  if (error instanceof Failure) return error.message;
  const errno = errnoOf(error);
  // SQLite's errors all have one name. Their message says which it is.
  if (errno === "ERR_SQLITE_ERROR" && error instanceof Error)
    return error.message
      .replace(/^database or disk is full/, CAUSES.ENOSPC ?? "")
      .replace(/^disk I\/O error/, "the disk refused a write, so it may be full or past a size limit");
  if (errno) return CAUSES[errno] ?? errno;
  return error instanceof Error ? error.message : String(error);
}

/** What `work` gives, or undefined if it throws. */
export function unlessThrown<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
