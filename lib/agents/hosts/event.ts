// An editor's event, in the terms that both hosts share.

/** The editors whose hooks are answered. */
export const HOSTS = ["claude", "cursor"] as const;

/** One of them. */
export type Host = (typeof HOSTS)[number];

/** What happened in a conversation. Paths are absolute, or relative to the root. */
export interface Happening {
  /** A context begins: with no past, resumed or forked, or within a conversation (compacted, or a subagent). */
  starts?: "blank" | "continued" | "within";
  /** Files that the agent has just read whole. */
  read?: string[];
  /** Files of which it may have seen only a part, so that an earlier change to them can still be news. */
  glimpsed?: string[];
  /** Files that it has just written or deleted with an edit tool. */
  wrote?: string[];
  /** It ran a command or a subagent, which may have written anywhere. */
  ran?: boolean;
  /** What to do about the files that changed under it: say so, or note it for an event whose answer it sees. */
  news?: "tell" | "hold";
}

/** An event. */
export interface HostEvent extends Happening {
  /** Whose format the answer has. */
  host: Host;
  /** The host's name for the event. */
  name: string;
  /** The session of the content cache. */
  session: string;
  /** The folders that the host names as the project. */
  roots: string[];
}

/** A JSON object that a host sent. */
export type Payload = Readonly<Record<string, unknown>>;

/** The value as an object. Hosts add and rename fields often, so what does not fit is passed over. */
export function objectOf(value: unknown): Payload {
  return typeof value === "object" && value !== null ? (value as Payload) : {};
}

/** The values that are text, and not empty. */
export function textsOf(...values: unknown[]): string[] {
  return values.filter((value): value is string => typeof value === "string" && value !== "");
}
