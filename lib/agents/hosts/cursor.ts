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
  happening(name, payload) {
    switch (name) {
      case "sessionStart":
        return { starts: "blank" };
      case "beforeSubmitPrompt":
        return { prompt: textsOf(payload.prompt)[0] ?? "", glimpsed: attachments(payload), news: "hold" };
      case "beforeReadFile":
        return { glimpsed: textsOf(payload.file_path).map((path) => ({ path, text: textsOf(payload.content)[0] })) };
      case "preToolUse":
        return toolStart(payload, TOOLS, "hold");
      case "afterFileEdit":
        return { wrote: textsOf(payload.file_path).map((path) => ({ path, replacements: replacementsIn(payload) })) };
      case "postToolUse": {
        // An edit may read its file first, so a read does not prove that the model saw a change.
        const { read, ...call } = toolCall(payload, TOOLS);
        return { glimpsed: read, ...call, news: "tell" };
      }
      case "postToolUseFailure":
        return { ...failedCall(payload, TOOLS), news: "hold" };
      case "stop":
        return {
          ends: Number(payload.loop_count) > 0 || (payload.status ?? "completed") !== "completed" ? "again" : "first",
        };
      default:
        return {};
    }
  },
  answer(name, { verdict, text }) {
    if (name === "beforeSubmitPrompt") return { continue: true };
    if (name === "beforeReadFile") return { permission: "allow" };
    if (verdict === "continue") return { followup_message: text };
    if (verdict) return { permission: "deny", agent_message: text, user_message: text.split("\n")[0] };
    return text === "" ? undefined : { additional_context: text };
  },
};
