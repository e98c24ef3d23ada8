// Where a project's resident process listens, and what is said there. The client loads this, so it imports nothing.
const { lstatSync, mkdirSync } = process.getBuiltinModule("node:fs");

/** A command line and its surroundings, sent as a line of JSON. Standard input follows it. */
export interface Request {
  args: string[];
  cwd: string;
  env: Record<string, string | undefined>;
  isTerminal: boolean;
  isPiped: boolean;
  /** Absent if standard input has not been read. */
  inputBytes?: number | undefined;
}

/** The line of JSON that opens an answer. Standard error follows it, then standard output. */
export type Reply = [exitCode: number, stderrBytes: number, stdoutBytes: number];

/** The variables that a command gets from its caller. None of them names a program. */
export const TAKEN_VARIABLES = /^(?:LANG$|LC_|FRESHMAP_)|_PROJECT_DIR$/;

/** The variables in which a caller and a resident process must agree. */
export const SHARED_VARIABLES =
  /^(?:HOME$|XDG_(?:CONFIG|STATE|CACHE|DATA)_HOME$|GIT_(?:CONFIG|INDEX|OBJECT|ALTERNATE|NAMESPACE|CEILING|SHALLOW|GRAFT|ATTR|(?:NO_)?REPLACE))/;

/** Whether the user has turned resident processes off. */
export function isTurnedOff(): boolean {
  return /^(?:0|off|false|no)$/i.test(process.env.FRESHMAP_RESIDENT ?? "");
}

/** The folder of the user's sockets, if it is there and nobody else can enter it. Hosts do not pass TMPDIR on alike. */
export function socketFolder(create = false): string | undefined {
  const folder = `/tmp/freshmap-${process.getuid?.()}`;
  try {
    if (create) mkdirSync(folder, { recursive: true, mode: 0o700 });
    const status = lstatSync(folder);
    return status.isDirectory() && status.uid === process.getuid?.() && (status.mode & 0o077) === 0
      ? folder
      : undefined;
  } catch {
    return undefined;
  }
}

/** A socket's name. Each installation and runtime has its own, and a collision only gets a command declined. */
export function socketName(packageRoot: string, root: string): string {
  const text = `${process.execPath}\0${packageRoot}\0${root}`;
  let [first, second] = [0x811c9dc5, 0];
  for (let at = 0; at < text.length; at++) {
    first = Math.imul(first ^ text.charCodeAt(at), 0x01000193);
    second = (Math.imul(second, 31) + first) | 0;
  }
  return `${(first >>> 0).toString(36)}-${(second >>> 0).toString(36)}`;
}
