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
  /** The environment variable that names the project, if the folders in an event cannot be relied on. */
  rootVariable?: string;
  /** It starts hooks in the project's folder, while an event's `cwd` is that of one command. */
  runsHooksInProject?: true;
  /** The most that one answer may add to the agent's context, in bytes of UTF-8. */
  maxContext: number;
  /** For a host that also runs the hooks set up for another: that host's id, and how to tell who sent an event. */
  borrows?: { from: string; sent(payload: Payload): boolean };
  /** Translates the event of this name. */
  happening(name: string, payload: Payload): Happening;
  /** The JSON to print for an event, if any. `context` is text for the agent, and may be "". */
  answer(name: string, context: string): object | undefined;
}

/** What happened in a conversation. Paths are absolute, or relative to the root. */
export interface Happening {
  /** A context begins: with no past, resumed or forked, or within a conversation (compacted, or a subagent). */
  starts?: "blank" | "continued" | "within";
  /** Files that the agent has just read whole. */
  read?: string[];
  /** Files of which it may have seen only a part, so that an earlier change to them can still be news. */
  glimpsed?: string[];
  /** Files that it is about to edit. */
  editing?: string[];
  /** Files that it has just written or deleted with an edit tool. */
  wrote?: string[];
  /** Files whose next change the host will show by itself, unless they are read again first. */
  watched?: string[];
  /** It ran a command, a subagent or another program's tool, which may have written anywhere. */
  ran?: boolean;
  /** What it ran goes on in the background, so later changes may be its own too. */
  background?: boolean;
  /** A subagent whose events look like the agent's own has started (true) or is over (false). */
  delegated?: boolean;
  /** What the user asked, if the answer to this event reaches the agent. */
  prompt?: string;
  /** Whether to report changed files now, or defer them to an event whose answer reaches the agent. */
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

/** An answer in the format that Claude Code set, and that Codex and Gemini CLI share. */
export function hookSpecificAnswer(hookEventName: string, additionalContext: string): object | undefined {
  return additionalContext === "" ? undefined : { hookSpecificOutput: { hookEventName, additionalContext } };
}
