// Cursor: its tools, events, answers and settings. Only `sessionStart` and `postToolUse` can add context.

import { replacementsIn } from "./edits.ts";
import { type Host, objectOf, type Payload, textsOf, type View } from "./event.ts";
import { failedCall, type ToolNames, toolCall, toolStart } from "./tools.ts";

const TOOLS: ToolNames = {
  read: ["Read"],
  edit: ["StrReplace", "ApplyPatch", "Edit", "MultiEdit", "NotebookEdit"],
  overwrite: ["Write", "Delete"],
  shell: ["Shell", "Bash"],
  other: /^(?:Task|Agent|MCP:.*)$/,
};

function attachments({ attachments: list }: Payload): View[] {
  const files = (Array.isArray(list) ? list : []).map(objectOf).filter(({ type }) => type === "file");
  return files.flatMap((file) => textsOf(file.file_path)).map((path) => ({ path }));
}

/** Cursor. It also runs the hooks in Claude Code's settings. */
export const cursor: Host<"cursor"> = {
  id: "cursor",
  name: "Cursor",
  settings: [".cursor/hooks.json"],
  mcpSettings: ".cursor/mcp.json",
  maxContext: 9000, // Cursor documents no limit.
  borrows: { from: "claude", sent: (payload) => payload.cursor_version !== undefined },
  events: {
    sessionStart: () => ({ starts: "blank" }),
    beforeSubmitPrompt: (payload) => ({
      prompt: textsOf(payload.prompt)[0] ?? "",
      glimpsed: attachments(payload),
      news: "hold",
    }),
    beforeReadFile: ({ file_path, content }) => ({
      glimpsed: textsOf(file_path).map((path) => ({ path, text: textsOf(content)[0] })),
    }),
    preToolUse: (payload) => toolStart(payload, TOOLS, "hold"),
    afterFileEdit: (payload) => ({
      wrote: textsOf(payload.file_path).map((path) => ({ path, replacements: replacementsIn(payload) })),
    }),
    postToolUse(payload) {
      // An edit may read its file first, so a read does not prove that the model saw a change.
      const { read, ...call } = toolCall(payload, TOOLS);
      return { glimpsed: read, ...call, news: "tell" };
    },
    postToolUseFailure: (payload) => ({ ...failedCall(payload, TOOLS), news: "hold" }),
    stop: ({ loop_count, status }) => ({
      ends: Number(loop_count) > 0 || (status ?? "completed") !== "completed" ? "again" : "first",
    }),
  },
  answer(name, { verdict, text }) {
    if (name === "beforeSubmitPrompt") return { continue: true };
    if (name === "beforeReadFile") return { permission: "allow" };
    if (verdict === "continue") return { followup_message: text };
    if (verdict) return { permission: "deny", agent_message: text, user_message: text.split("\n")[0] };
    return text === "" ? undefined : { additional_context: text };
  },
};
