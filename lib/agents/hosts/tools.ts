// What a tool call or a prompt says about the files that the agent has seen and written.
import { fileIn, writesIn } from "./edits.ts";
import {
  EVERY_LINE,
  type Events,
  type Happening,
  objectOf,
  type Payload,
  type Span,
  textsOf,
  type Write,
} from "./event.ts";
import { attachedFiles, printedFiles, under, writtenFiles } from "./shell.ts";

/** A host's names for the tools that read a file, edit a part of one, replace or delete one, and run a shell command. */
export interface ToolNames extends Record<"read" | "edit" | "overwrite" | "shell", readonly string[]> {
  /** The other tools that may write files, such as subagents and those of MCP servers. */
  other: RegExp;
  /** The tools that leave something running. */
  background?: readonly string[];
}

/** The `read` tool of freshmap's own server, under any host's name for it. */
const OWN_READER = /freshmap[_-]+read$/;

/** How hosts say that they have cut a tool's output. */
const CUT =
  /has been truncated|truncated output|output (?:truncated|capped)|\d+ (?:tokens|lines|chars|characters) truncated|\[truncated|output too large|too large to read|\(Showing lines \d|go on with offset \d/i;

/** Translates a prompt whose answer reaches the agent. */
export function promptSent(payload: Payload, prompt = textsOf(payload.prompt)[0] ?? ""): Happening {
  const glimpsed = attachedFiles(prompt, textsOf(payload.cwd)[0] ?? "").map((path) => ({ path }));
  return { prompt, glimpsed, news: "tell" };
}

/** Translates the start of a session, by its `source`. */
export function sessionStart({ source }: Payload): Happening {
  if (source === "compact") return { starts: "within", news: "tell" };
  return source === "resume" || source === "fork" ? { starts: "continued", news: "tell" } : { starts: "blank" };
}

/** Translates the end of a turn. */
export function turnEnd({ stop_hook_active }: Payload): Happening {
  return { ends: stop_hook_active ? "again" : "first" };
}

function folderOf(payload: Payload): string {
  const input = objectOf(payload.tool_input);
  const [cwd = ""] = textsOf(input.cwd, payload.cwd);
  const [inner] = textsOf(input.dir_path, input.workdir);
  return inner === undefined ? cwd : under(cwd, inner);
}

/** What a call writes, if its tool is one that edits. */
function writesOf(payload: Payload, { edit, overwrite }: ToolNames): Write[] | undefined {
  const tool = String(payload.tool_name);
  if ((!edit.includes(tool) && !overwrite.includes(tool)) || objectOf(payload.tool_input).command === "view")
    return undefined;
  const writes = writesIn(payload.tool_input, overwrite.includes(tool));
  return writes.map((write) => ({ ...write, path: under(folderOf(payload), write.path) }));
}

/** The text that a call returned, where the event has it. */
function outputOf(payload: Payload): string | undefined {
  const given = payload.tool_response ?? payload.tool_result;
  const { file, stdout, llmContent, text_result_for_llm } = objectOf(given);
  const texts = [given, objectOf(file).content, stdout, llmContent, text_result_for_llm];
  return texts.find((text) => typeof text === "string");
}

/** The lines that a read asked for or got, unless that is all of them. */
function partRead(payload: Payload): Span | undefined {
  const { offset, limit, start_line, end_line, view_range } = objectOf(payload.tool_input);
  const { numLines, totalLines } = objectOf(objectOf(payload.tool_response).file);
  const [start, end] = Array.isArray(view_range) ? view_range : [offset ?? start_line, end_line];
  const first = Math.max(1, Number(start) || 1);
  const length = Number(numLines) < Number(totalLines) ? Number(numLines) : Number(limit);
  const last = length > 0 ? first + length - 1 : Number(end) > 0 ? Number(end) : EVERY_LINE[1];
  return first > 1 || last < EVERY_LINE[1] ? [first, last] : undefined;
}

function fileRead(payload: Payload): Happening {
  const paths = textsOf(fileIn(objectOf(payload.tool_input))).map((path) => under(folderOf(payload), path));
  const [lines, output] = [partRead(payload), outputOf(payload)];
  if (!lines && !CUT.test(output ?? ""))
    return { read: paths.map((path) => ({ path, lines: EVERY_LINE, text: output })) };
  return { glimpsed: paths.map((path) => ({ path, lines, output })), news: "tell" };
}

function commandRun(payload: Payload): Happening {
  const [command = ""] = textsOf(objectOf(payload.tool_input).command);
  // Without what a host puts around a command's own output.
  const output = outputOf(payload)?.replace(
    /^(?:<untrusted_context>\n)?Output: |\n?(?:<shellId: [^\n]*>|<exited with [^\n]*>|Process Group PGID: [\s\S]{0,60})$/g,
    "",
  );
  const isWhole = /^\s*cat +[^;&|<>]+$/.test(command) && !CUT.test(output ?? "");
  const printed = printedFiles(command, folderOf(payload));
  const view = isWhole ? { lines: EVERY_LINE, text: printed.length === 1 ? output : undefined } : { output };
  return { glimpsed: printed.map((path) => ({ path, ...view })), named: writtenFiles(command, folderOf(payload)) };
}

function startsBackground(payload: Payload): boolean {
  const { run_in_background, is_background, background, mode, command } = objectOf(payload.tool_input);
  const { backgroundTaskId, isAsync } = objectOf(payload.tool_response);
  if (run_in_background || is_background || background || backgroundTaskId || isAsync) return true;
  if (/<[^<>\n]* is still running[^<>]*>/.test(outputOf(payload)?.slice(-1000) ?? "")) return true;
  return mode === "async" || mode === "background" || /\s&(?:\s|\)|$)/.test(textsOf(command)[0] ?? "");
}

/** Translates a tool call that is about to be made. */
export function toolStart(payload: Payload, tools: ToolNames, news: "tell" | "hold"): Happening {
  const editing = writesOf(payload, tools);
  return editing ? { editing, news } : {};
}

/** Translates a finished tool call. */
export function toolCall(payload: Payload, tools: ToolNames): Happening {
  const tool = String(payload.tool_name);
  const wrote = writesOf(payload, tools);
  if (wrote) return { wrote };
  if (tools.read.includes(tool) || tools.edit.includes(tool) || OWN_READER.test(tool)) return fileRead(payload);
  const isLeftRunning = tools.background?.includes(tool) ?? false;
  const isShell = tools.shell.includes(tool);
  if (!isShell && !isLeftRunning && !tools.other.test(tool)) return {};
  const ran: Happening = {
    ran: true,
    news: "tell",
    ...(isLeftRunning || startsBackground(payload) ? { background: true } : {}),
  };
  return isShell ? { ...ran, ...commandRun(payload) } : ran;
}

/** Translates a call that failed. A read or an edit showed the agent nothing, but a command may still have written files. */
export function failedCall(payload: Payload, tools: ToolNames): Happening {
  const call = toolCall(payload, tools);
  return call.ran ? call : { failed: call.wrote?.map(({ path }) => path) };
}

/** The events that Claude Code named, and that other hosts send too. */
export function usualEvents(tools: ToolNames): Events {
  return {
    SessionStart: sessionStart,
    UserPromptSubmit: promptSent,
    // Report before an edit, so that a change by others is not mistaken for part of it.
    PreToolUse: (payload) => toolStart(payload, tools, "tell"),
    PostToolUse: (payload) => toolCall(payload, tools),
    PostToolUseFailure: (payload) => failedCall(payload, tools),
    Stop: turnEnd,
  };
}
