// What the hooks remember of a conversation besides the content cache's record of the files that it has read.

/** The number of the stored format. Notes of any other are dropped: they matter only while a conversation lasts. */
const NOTES_FORMAT = 1;

/** The SHA-256 of a kept copy of a file. */
export type CopyId = string;

/** A version of a file: null if there was none, and false if its content cannot be kept. */
export type Kept = CopyId | null | false;

/**
 * How far the agent has been told of a change. `named`: without its diff. `sent`: with it, but perhaps after the model
 * had already made its next call, or by the host itself. `shown`: the model has seen it.
 */
export type Told = "no" | "named" | "sent" | "shown";

/** A file that differs from what the agent knew of it. */
export interface Unseen {
  told: Told;
  /** What the agent knew. Undefined if that content is not kept. */
  known?: CopyId | undefined;
  /** Why it cannot be read; "" if it is deleted. */
  lost?: string | undefined;
  /** The agent that made the change. */
  by?: string | undefined;
  /** It was changed by someone else too, before that. */
  amongOthers?: true | undefined;
  /** What this agent did that may be the cause. */
  cause?: "command" | "background" | undefined;
}

/** A function that the agent's edit of `caller` calls, as it was then. */
export interface Callee {
  file: string;
  /** The SHA-256 of that file. */
  version: string;
  name: string;
  /** The parameters of each overload, in a form to compare. */
  parameters: string;
  signature: string;
  caller: string;
  /** A digest of the line of the call. */
  call: string;
}

/** The notes of one conversation. The maps are by project path. */
export interface Notes {
  /** When its first event came, in milliseconds. */
  since: number;
  unseen: Map<string, Unseen>;
  /** Files as they were when a write that has not ended began. */
  writing: Map<string, Kept>;
  /** Its edits in this turn, oldest first. */
  edits: Map<string, [before: CopyId | null, after: CopyId | null][]>;
  callees: Callee[];
  /** The files whose next change the host shows by itself. */
  watched: string[];
  /** The ids of the commands that have started and not ended. */
  running: string[];
  /** It has left something running. */
  background: boolean;
  /** It has had the briefing of this work tree. */
  briefed: boolean;
  /** Its events are a subagent's. */
  delegated: boolean;
  /** It was sent back at the end of this turn. */
  sentBack: boolean;
}

const MAPS = ["unseen", "writing", "edits"];

/** The notes of a conversation that has done nothing. */
export function newNotes(since: number): Notes {
  const flags = { background: false, briefed: false, delegated: false, sentBack: false };
  const files = { unseen: new Map(), writing: new Map(), edits: new Map() };
  return { since, ...files, callees: [], watched: [], running: [], ...flags };
}

/** The stored text. */
export function encodeNotes(notes: Notes): string {
  return JSON.stringify({ format: NOTES_FORMAT, ...notes }, (_, value) => (value instanceof Map ? [...value] : value));
}

/** The notes in a stored text, unless it is damaged or of another format. */
export function decodeNotes(text: string): Notes | undefined {
  try {
    const { format, ...notes } = JSON.parse(text, (key, value) => (MAPS.includes(key) ? new Map(value) : value));
    return format === NOTES_FORMAT ? { ...newNotes(0), ...notes } : undefined;
  } catch {
    return undefined;
  }
}

/** The copies that the notes refer to. */
export function copiesIn({ unseen, writing, edits }: Notes): Set<CopyId> {
  const known = [...unseen.values()].map((each) => each.known);
  return new Set(
    [...known, ...writing.values(), ...[...edits.values()].flat(2)].filter((id) => typeof id === "string"),
  );
}
