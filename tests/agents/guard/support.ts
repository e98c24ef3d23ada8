// Plays agents that work on real files, with each host's events answered by the hook's own code in this process.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { hook } from "../../../scripts/hook.ts";
import { write } from "../../support/project.ts";

const call = (tool_name, tool_input, response) => ({ tool_name, tool_input, ...response });
const patch = (body) => `*** Begin Patch\n${body}\n*** End Patch\n`;
const marked = (sign, text) => text.replace(/\n$/, "").replace(/^/gm, sign);

const PATCHES = {
  write: (path, text) => patch(`*** Add File: ${path}\n${marked("+", text)}`),
  edit: (path, before, after) => patch(`*** Update File: ${path}\n@@\n${marked("-", before)}\n${marked("+", after)}`),
  remove: (path) => patch(`*** Delete File: ${path}`),
};

const EVENTS = {
  start: "SessionStart",
  prompt: "UserPromptSubmit",
  pre: "PreToolUse",
  post: "PostToolUse",
  stop: "Stop",
};

/** Each host's events and tool calls, as it sends them. */
export const DIALECTS = {
  claude: {
    events: EVENTS,
    read: (file_path, content) => call("Read", { file_path }, { tool_response: { file: { content } } }),
    write: (file_path, content) => call("Write", { file_path, content }),
    edit: (file_path, old_string, new_string) => call("Edit", { file_path, old_string, new_string }),
    shell: (command, stdout) => call("Bash", { command }, { tool_response: { stdout } }),
  },
  codex: {
    events: EVENTS,
    read: (path, tool_response) => call("Bash", { command: `cat ${path}` }, { tool_response }),
    write: (...args) => call("apply_patch", { command: PATCHES.write(...args) }),
    edit: (...args) => call("apply_patch", { command: PATCHES.edit(...args) }),
    remove: (path) => call("apply_patch", { command: PATCHES.remove(path) }),
    shell: (command, tool_response) => call("Bash", { command }, { tool_response }),
  },
  gemini: {
    events: { ...EVENTS, prompt: "BeforeAgent", pre: "BeforeTool", post: "AfterTool", stop: "AfterAgent" },
    read: (file_path, llmContent) => call("read_file", { file_path }, { tool_response: { llmContent } }),
    write: (file_path, content) => call("write_file", { file_path, content }),
    edit: (file_path, old_string, new_string) => call("replace", { file_path, old_string, new_string }),
    shell: (command, llmContent) => call("run_shell_command", { command }, { tool_response: { llmContent } }),
  },
  copilot: {
    events: EVENTS,
    read: (path, text_result_for_llm) => call("Read", { path }, { tool_result: { text_result_for_llm } }),
    write: (...args) => call("Edit", PATCHES.write(...args)),
    edit: (path, old_str, new_str) => call("Edit", { path, old_str, new_str }),
    shell: (command) => call("Bash", { command }),
  },
  cursor: {
    events: {
      start: "sessionStart",
      prompt: "beforeSubmitPrompt",
      pre: "preToolUse",
      post: "postToolUse",
      stop: "stop",
    },
    read: (file_path) => call("Read", { file_path }),
    write: (file_path, content) => call("Write", { file_path, content }),
    edit: (file_path, old_string, new_string) => call("StrReplace", { file_path, old_string, new_string }),
    remove: (file_path) => call("Delete", { file_path }),
    shell: (command) => call("Shell", { command }),
  },
};

/** Any host's answer as `{verdict, text}`. */
export function replyIn(printed) {
  const { hookSpecificOutput: inner = {}, ...outer } = printed === "" ? {} : JSON.parse(printed);
  const verdict = inner.permissionDecision ?? outer.decision ?? outer.permission ?? (outer.followup_message && "block");
  const reason = inner.permissionDecisionReason ?? outer.reason ?? outer.agent_message ?? outer.followup_message;
  return {
    verdict,
    text: reason ?? inner.additionalContext ?? outer.additionalContext ?? outer.additional_context ?? "",
  };
}

/** An agent. `write`, `edit` and `remove` change the file unless they are refused, and return the verdict and all that was said. */
export function agent(root, host, session_id = host) {
  const dialect = DIALECTS[host];
  const eventOf = (name, fields) => ({
    session_id,
    cwd: root,
    hook_event_name: dialect.events[name] ?? name,
    ...fields,
  });
  const send = async (name, fields) =>
    replyIn(await hook({ root, host, lang: "en", event: JSON.stringify(eventOf(name, fields)) }));
  const textOf = (path) => (existsSync(join(root, path)) ? readFileSync(join(root, path), "utf8") : "");
  const guarded = async (toolCall, change) => {
    const before = await send("pre", toolCall);
    if (before.verdict) return before;
    change();
    return { text: before.text + (await send("post", toolCall)).text };
  };
  return {
    dialect,
    eventOf,
    send,
    prompt: async (prompt = "Go on") => (await send("prompt", { prompt })).text,
    stop: (fields) => send("stop", fields),
    read: async (path) => (await send("post", dialect.read(path, textOf(path)))).text,
    shell: async (command, output) => (await send("post", dialect.shell(command, output))).text,
    write: (path, text) => guarded(dialect.write(path, text), () => write(root, { [path]: text })),
    edit: (path, before, after) =>
      guarded(dialect.edit(path, before, after), () => write(root, { [path]: textOf(path).replace(before, after) })),
    remove: (path) => guarded(dialect.remove(path), () => rmSync(join(root, path))),
  };
}
