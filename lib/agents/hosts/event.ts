// What a host must provide, and its events in terms that all hosts share.

/** An editor or command-line agent that runs hooks. `install` adds the entries of templates/hooks/ID.json. */
export interface Host<Id extends string = string> {
  id: Id;
  /** The product's name, for help. */
  name: string;
  /** Its settings files, from the root. If there are two, the first is private and the second is for `--shared`. */
  settings: readonly string[];
  /** The JSON or TOML file that lists the project's MCP servers. */
  mcpSettings: string;
  /** It has no command hooks. Its one settings file is the plugin templates/hooks/ID.js, which also registers the server. */
  takesPlugin?: true;
  /** The environment variable that names the project, if the folders in an event cannot be relied on. */
  rootVariable?: string;
  /** It starts hooks in the project's folder, while an event's `cwd` is that of one command. */
  runsHooksInProject?: true;
  /** The most that one answer may add to the agent's context, in bytes of UTF-8. */
  maxContext: number;
  /** For a host that also runs the hooks set up for another: that host's id, and how to tell who sent an event. */
  borrows?: { from: string; sent(payload: Payload): boolean };
  /** Translates each event, by its name. Any other says nothing. */
  events: Events;
  /** A subagent's events look like its parent's. */
  hidesSubagents?: true;
  /** It can ask its user whether a tool call may go on. */
  canAsk?: true;
  /** The JSON to print for an event, if any. */
  answer(name: string, reply: Reply): object | undefined;
}

/** The translations of a host's events. */
export type Events = Readonly<Record<string, (payload: Payload) => Happening>>;

/** What freshmap has to say to an event. */
export interface Reply {
  /** Refuse the call, ask the user about it, or have the agent go on with its turn. */
  verdict?: "deny" | "ask" | "continue";
  /** The reason for the verdict, or else context for the agent. It may be "". */
  text: string;
}

/** The first and the last of some lines, counted from 1. */
export type Span = [first: number, last: number];

/** All of a file. */
export const EVERY_LINE: Span = [1, Number.POSITIVE_INFINITY];

/** A file that was shown to the agent. */
export interface View {
  path: string;
  /** The lines that were asked for, where the call says. */
  lines?: Span | undefined;
  /** What the call returned, which holds the lines that were really shown. */
  output?: string | undefined;
  /** The file's whole text, where the call returned just that. */
  text?: string | undefined;
}

/** One part of an edit. */
export interface Replacement {
  /** "" adds to the end. */
  before: string;
  after: string;
  everywhere?: boolean | undefined;
  /** Set in a patch, whose parts are in order: text that precedes this one, or "". */
  below?: string | undefined;
}

/** A write to a file. */
export interface Write {
  path: string;
  /** Undefined if the file is replaced whole or deleted. */
  replacements?: Replacement[] | undefined;
}

/** What happened in a conversation. Paths are absolute, or relative to the root. */
export interface Happening {
  /** A context begins: with no past, resumed or forked, or within a conversation (compacted, or a subagent). */
  starts?: "blank" | "continued" | "within";
  /** The agent wants to end its turn: `again` if a hook has already sent it back. */
  ends?: "first" | "again";
  /** Files that the agent has just read whole. */
  read?: View[];
  /** Files of which it may have seen only a part, so that an earlier change to them can still be news. */
  glimpsed?: View[];
  /** The same, with those that are followed only if they were read before. */
  rereads?: View[];
  /** What it is about to write with an edit tool. */
  editing?: Write[];
  /** What it has just written with one. */
  wrote?: Write[];
  /** Files that an edit tool failed to write. */
  failed?: string[] | undefined;
  /** Files that its shell command names as those to write or remove. */
  named?: string[] | undefined;
  /** Files whose next change the host will show by itself, unless they are read again first. */
  watched?: string[] | undefined;
  /** It ran a command, a subagent or another program's tool, which may have written anywhere. */
  ran?: boolean;
  /** What it ran goes on in the background, so later changes may be its own too. */
  background?: boolean;
  /** The id of a command that starts, in a host that sends no event when one goes on in the background. */
  started?: string | undefined;
  /** The id of such a command that has ended. */
  finished?: string | undefined;
  /** A subagent whose events look like the agent's own has started (true) or is over (false). */
  delegated?: boolean;
  /** What the user asked. */
  prompt?: string;
  /** Whether to report changed files now, or only note them, as the answer to this event does not reach the agent. */
  news?: "tell" | "hold";
}

/** An event. */
export interface HostEvent extends Happening {
  /** The host that sent it, and whose format the answer has. */
  host: Host;
  /** The host's name for the event. */
  name: string;
  /** The session of the content cache. */
  session: string;
  /** The folders that the host names as the project. */
  roots: string[];
  /** The folder that the agent is in. */
  cwd: string | undefined;
}

/** A JSON object that a host sent. */
export type Payload = Readonly<Record<string, unknown>>;

/** The value as an object. Hosts add and rename fields often, so anything else counts as empty. */
export function objectOf(value: unknown): Payload {
  return typeof value === "object" && value !== null ? (value as Payload) : {};
}

/** The values that are text, and not empty. */
export function textsOf(...values: unknown[]): string[] {
  return values.filter((value): value is string => typeof value === "string" && value !== "");
}

/** An answer in the format that Claude Code set, and that other hosts share in whole or in part. */
export function claudeAnswer(hookEventName: string, { verdict, text }: Reply): object | undefined {
  if (verdict === "continue") return { decision: "block", reason: text };
  const output = verdict
    ? { permissionDecision: verdict, permissionDecisionReason: text }
    : { additionalContext: text };
  return text === "" ? undefined : { hookSpecificOutput: { hookEventName, ...output } };
}
