// How frameworks run code that no call names: by an event, a job, a template's name or a convention. Each language gives
// rows, the index stores what they find in a file as signals, and a query joins the signals of all files.

/** The channel whose names are symbols of the project, such as an event's class. Whatever uses that symbol sends it. */
export const BY_SYMBOL = "symbol";

/** The channel of templates, by the names that code renders them by. */
export const TEMPLATE = "template";

/** The channel of files that are compiled into a program, by their paths. */
export const EMBEDDED = "embedded";

/** The channel of modules that code loads by a pattern, by their paths. */
export const MODULES = "modules";

/** The channel of a model's callbacks. Its names are keys of `writers`, and the class around the signal is the model. */
export const WRITTEN = "written";

/**
 * The channel of queued jobs. A line that queues a method sends `job` and its name. Test code that has queued jobs run
 * sends `run`, and a setting by which every test does so `always`.
 */
export const QUEUED = "queued";

/** The channel of documents and pictures that code may read, by their base names. */
export const MENTIONED = "mentioned";

/** The channel on which tests request a route by its name or its handler's, such as `PotsController.fire`, in any case. */
export const ACTION = "action";

/** The channel on which tests request the routes at and just below a URL that they keep in a variable. */
export const BASE_URL = "url";

/** The channel of module-level code that runs only when its file is started as a script. Nothing sends on it. */
export const SCRIPT = "script";

/** The channel on which documents link to `path#anchor`, and give the anchors of their headings. */
export const ANCHOR = "anchor";

/** Ends a name that is sent, and stands for any rest after a `/` or a `.`. */
export const ANY_REST = "*";

/**
 * What the code on a signal's line does.
 * - `sends`: runs whatever receives the name.
 * - `handles`: the definition there runs for the senders. For a class, each of its members does.
 * - `registers`: the call there, with its block, runs for the senders.
 * - `defers`: the same, and it runs for nothing else.
 */
export type Role = "sends" | "handles" | "registers" | "defers";

/** A place where code sends or receives a name. */
export interface Signal {
  role: Role;
  channel: string;
  /** It stands for any of these. */
  names: string[];
  line: number;
  /** Where its block starts, if the block ends on `line`. */
  from?: number;
  /** The name comes from a convention or a guess, and there need be nothing of that name. */
  guessed?: true;
}

/** Where a row has matched. `holder` is the dotted name of the definition there, or "". */
export interface Place {
  path: string;
  holder: string;
}

/** Finds signals in a file's text. With the role `uses`, it finds symbols that a string names, which become references. */
export interface SignalRow {
  role: Role | "uses";
  channel: string;
  /** The paths that it applies to, if not all of the language's. */
  files?: RegExp;
  /** It has the flag `g`. The signal is on the line where a match ends. */
  pattern: RegExp;
  /** By default, the first group that has matched. */
  names?(first: string, place: Place, match: RegExpExecArray): string[];
  guessed?: true;
  /** The match is the whole block. */
  spans?: true;
}

/** The files that receive names by their paths alone. */
export interface FileRow {
  channel: string;
  files: RegExp;
  names(match: RegExpExecArray): string[];
  /** Wider names, which count if nothing sends one of the others. */
  fallbacks?(match: RegExpExecArray): string[];
}

/** One language's dispatch. */
export interface Dispatch {
  signals: readonly SignalRow[];
  files?: readonly FileRow[];
  /**
   * What loading a file runs. `imports`, the default: its top-level code, and that of all it imports. `package`: the same
   * for every file of its folder. `use`: nothing, since a class is loaded when it is first used.
   */
  loading?: "imports" | "package" | "use";
  /** An import whose names are used only as types loads nothing. */
  erasesTypes?: true;
  /** The functions that run when their file is loaded. */
  initializers?: RegExp;
  /** The members of built-in and usual library values. On a receiver of unknown type, such a name is seldom the project's. */
  commonMembers?: ReadonlySet<string>;
  /** The methods that a library's base class calls, even where the project calls them too. */
  hooks?: RegExp;
  /** The library's methods that run a model's callbacks, by the kind of callback. */
  writers?: Readonly<Record<string, ReadonlySet<string>>>;
  /** The methods that the standard library calls on any value that has them. */
  implicit?: RegExp;
  /** A value needs no constructor: declaring or decoding one makes it, with all its fields. */
  zeroValues?: true;
  /** The files that a framework wraps around every page in their folder, though no page imports them. */
  layouts?: RegExp;
}
