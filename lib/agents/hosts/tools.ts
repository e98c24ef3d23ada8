// What a tool call or a prompt says about the files that the agent has seen.
import { type Happening, objectOf, type Payload, textsOf } from "./event.ts";

/** A host's names for the tools that read a file, edit one and run a shell command. */
export interface ToolNames extends Record<"read" | "edit" | "shell", readonly string[]> {
  /** The other tools that may write files, such as subagents and those of MCP servers. */
  other: RegExp;
}

const PRINTERS = /^(?:cat|head|tail|sed|nl|bat|less|more)$/;
const SHELL_TOKEN = /(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\;&|()<>])+|[;&|()\n]|>+/g;
const MENTION = /(?<=^|[\s(])@(?:"([^"\n]+)"|(\S+))/g;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const MOST_GUESSES = 100;
const LONGEST_PATH = 4096;

function under(folder: string, path: string): string {
  return folder === "" || path.startsWith("/") ? path : `${folder}/${path}`;
}

function unquote(word: string): string {
  return word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, "$1$2$3");
}

function plausible(paths: string[]): string[] {
  return [...new Set(paths)].filter((path) => path.length <= LONGEST_PATH).slice(0, MOST_GUESSES);
}

/** The words of a shell command that may name files it printed, as in `cat a.ts` or `sed -n 1,40p b.ts`. */
export function printedFiles(command: string, cwd: string): string[] {
  const simple: string[][] = [[]];
  for (const [token] of command.matchAll(SHELL_TOKEN)) {
    if (/^[;&|()\n>]/.test(token)) simple.push([]);
    else simple.at(-1)?.push(unquote(token));
  }
  let folder = cwd;
  const paths = simple.flatMap(([program = "", ...args]) => {
    if (program === "cd") folder = under(folder, args[0] ?? ".");
    const inPlace = program === "sed" && args.some((arg) => /^(?:-[a-zA-Z]*i|--in-place)/.test(arg));
    const operands = PRINTERS.test(program) && !inPlace ? args.filter((arg) => /^[^-]/.test(arg)) : [];
    // The host may report the folder from before the command or from after it.
    return operands.flatMap((path) => [under(folder, path), under(cwd, path)]);
  });
  return plausible(paths);
}

/** The words of a prompt that may name files it attaches, as in `@src/a.ts`. No tool call reads those. */
export function attachedFiles(prompt: string, cwd: string): string[] {
  const paths = [...prompt.matchAll(MENTION)].flatMap(([, quoted, bare = ""]) =>
    quoted ? [quoted] : [bare, bare.replace(/#L.*$|[.,;:!?)]{1,4}$/, "")],
  );
  return plausible(paths.map((path) => under(cwd, path)));
}

/** Translates a prompt whose answer reaches the agent. */
export function promptSent(payload: Payload, prompt = textsOf(payload.prompt)[0] ?? ""): Happening {
  return { prompt, glimpsed: attachedFiles(prompt, textsOf(payload.cwd)[0] ?? ""), news: "tell" };
}

/** Translates the start of a session, by its `source`. */
export function sessionStart({ source }: Payload): Happening {
  if (source === "compact") return { starts: "within", news: "tell" };
  return source === "resume" || source === "fork" ? { starts: "continued", news: "tell" } : { starts: "blank" };
}

function folderOf(payload: Payload): string {
  const input = objectOf(payload.tool_input);
  const [cwd = ""] = textsOf(input.cwd, payload.cwd);
  const [inner] = textsOf(input.dir_path);
  return inner === undefined ? cwd : under(cwd, inner);
}

/** The file that a call reads or edits, or those that its patch names. */
export function filesOf(payload: Payload): string[] {
  const input = objectOf(payload.tool_input);
  const named = textsOf(input.file_path ?? input.notebook_path ?? input.path);
  const [patch = ""] = textsOf(payload.tool_input, input.command, input.input, input.patch);
  const patched = [...patch.matchAll(PATCHED_FILE)].map(([, path = ""]) => path.trim());
  return (named.length > 0 ? named : patched).map((path) => under(folderOf(payload), path));
}

function readsPart(payload: Payload): boolean {
  const { offset, limit, start_line, end_line, view_range } = objectOf(payload.tool_input);
  if (Number(offset ?? start_line) > 1 || Number(limit ?? end_line) > 0 || Array.isArray(view_range)) return true;
  const response = objectOf(payload.tool_response ?? payload.tool_result);
  const { numLines, totalLines } = objectOf(response.file);
  const [shown = ""] = textsOf(response.llmContent, response.text_result_for_llm);
  return Number(numLines) < Number(totalLines) || /truncated|too large/i.test(shown);
}

function startsBackground(payload: Payload): boolean {
  const { run_in_background, is_background, mode, command } = objectOf(payload.tool_input);
  const { backgroundTaskId, isAsync } = objectOf(payload.tool_response);
  if (run_in_background || is_background || backgroundTaskId || isAsync) return true;
  return mode === "async" || mode === "background" || /\s&(?:\s|\)|$)/.test(textsOf(command)[0] ?? "");
}

/** Translates a finished tool call. */
export function toolCall(payload: Payload, tools: ToolNames): Happening {
  const tool = String(payload.tool_name);
  if (tools.edit.includes(tool)) return { wrote: filesOf(payload) };
  if (tools.read.includes(tool)) {
    return readsPart(payload) ? { glimpsed: filesOf(payload), news: "tell" } : { read: filesOf(payload) };
  }
  const ran: Happening = { ran: true, news: "tell", ...(startsBackground(payload) ? { background: true } : {}) };
  if (!tools.shell.includes(tool)) return tools.other.test(tool) ? ran : {};
  const [command = ""] = textsOf(objectOf(payload.tool_input).command);
  return { ...ran, glimpsed: printedFiles(command, folderOf(payload)) };
}
