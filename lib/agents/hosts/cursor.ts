// Cursor: its tools, events, answers and settings. Only `sessionStart` and `postToolUse` can add context.
import { type Host, objectOf, type Payload, textsOf } from "./event.ts";
import { type ToolNames, toolCall } from "./tools.ts";

const TOOLS: ToolNames = {
  read: ["Read"],
  edit: ["Write", "StrReplace", "Delete", "Edit", "MultiEdit", "NotebookEdit"],
  shell: ["Shell", "Bash"],
  other: /^(?:Task|Agent|MCP:.*)$/,
};

function attachments({ attachments: list }: Payload): string[] {
  const files = (Array.isArray(list) ? list : []).map(objectOf).filter(({ type }) => type === "file");
  return files.flatMap((file) => textsOf(file.file_path));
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
        return { glimpsed: attachments(payload), news: "hold" };
      case "beforeReadFile":
        return { glimpsed: textsOf(payload.file_path) };
      case "preToolUse":
        return { news: "hold" };
      case "afterFileEdit":
        return { wrote: textsOf(payload.file_path) };
      case "postToolUse":
        return { ...toolCall(payload, TOOLS), news: "tell" };
      default:
        return {};
    }
  },
  answer(name, context) {
    if (name === "beforeSubmitPrompt") return { continue: true };
    if (name === "beforeReadFile") return { permission: "allow" };
    return context === "" ? undefined : { additional_context: context };
  },
};
