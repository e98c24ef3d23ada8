// The process for which a resident process is running a command. A command that runs for itself has no caller.

/** What a command needs of the process that asked for it. */
export interface Caller {
  /** Whether its standard output is a terminal. */
  isTerminal: boolean;
  isPiped: boolean;
  /** Its standard input. It declines the command if that was not sent. */
  input(): Buffer;
  write(fd: 1 | 2, content: string | Uint8Array): void;
  /** Declines the command unless this is the resident's own project. */
  open(root: string, stateDir: string): void;
  /** Declines the command unless the real path is in the project or its state. A caller in a sandbox gains nothing. */
  reach(path: string): void;
  /** Declines the command. */
  decline(): void;
  /** Fails if the command has been declined, so that it changes nothing before its caller runs it again. */
  proceed(): void;
}

let find = (): Caller | undefined => undefined;

/** The caller of the command that is running, if it has one. A command that is declined is run by its caller. */
export function caller(): Caller | undefined {
  return find();
}

/** Tells `caller` where to look. */
export function findCallerBy(lookUp: typeof find): void {
  find = lookUp;
}

/** What the client of a resident process leaves for the command, when that has to run after all. */
export interface Handover {
  /** Standard input, if it has been read. */
  input?: Buffer | undefined;
  /** No resident process was there. */
  isAbsent?: boolean;
  /** The first project that the command opened. */
  project?: { root: string; stateDir: string };
}

/** It is a global, since the client is built apart from the command. Undefined if no client ran. */
export function handover(): Handover | undefined {
  return (globalThis as { freshmapHandover?: Handover }).freshmapHandover;
}

/** Notes that a command has opened a project. */
export function noteProject(root: string, stateDir: string): void {
  caller()?.open(root, stateDir);
  const left = handover();
  if (left) left.project ??= { root, stateDir };
}
