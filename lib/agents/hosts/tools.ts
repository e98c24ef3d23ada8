// What a tool call or a prompt says about the files that the agent has seen.
import { type Happening, objectOf, type Payload, textsOf } from "./event.ts";

/** A host's names for the tools that read a file, edit one, run a shell command and start a subagent. */
export type ToolNames = Readonly<Record<"read" | "edit" | "shell" | "subagent", readonly string[]>>;

const PRINTERS = /^(?:cat|head|tail|sed|nl|bat|less|more)$/;
const SHELL_TOKEN = /(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\;&|()<>])+|[;&|()\n]|>+/g;
const MENTION = /(?<=^|[\s(])@(?:"([^"\n]+)"|(\S+))/g;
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

/** Translates a finished tool call. */
export function toolCall(payload: Payload, tools: ToolNames): Happening {
  const tool = String(payload.tool_name);
  const input = objectOf(payload.tool_input);
  const [cwd = ""] = textsOf(input.cwd, payload.cwd);
  const paths = textsOf(input.file_path ?? input.notebook_path ?? input.path).map((path) => under(cwd, path));
  if (tools.edit.includes(tool)) return { wrote: paths };
  if (tools.subagent.includes(tool)) return { ran: true, news: "tell" };
  if (tools.shell.includes(tool)) {
    return { ran: true, glimpsed: printedFiles(textsOf(input.command)[0] ?? "", cwd), news: "tell" };
  }
  if (!tools.read.includes(tool)) return {};
  const { numLines, totalLines } = objectOf(objectOf(payload.tool_response).file);
  const partial = Number(input.offset) > 1 || Number(input.limit) > 0 || Number(numLines) < Number(totalLines);
  return partial ? { glimpsed: paths, news: "tell" } : { read: paths };
}
