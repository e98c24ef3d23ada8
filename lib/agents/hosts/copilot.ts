// GitHub Copilot CLI: its tools, events, answers and settings. Hooks named in PascalCase get Claude Code's tool names.
import { claudeAnswer, type Host } from "./event.ts";
import { type ToolNames, usualEvents } from "./tools.ts";

const TOOLS: ToolNames = {
  read: ["Read"],
  edit: ["Edit"],
  overwrite: ["Write"],
  shell: ["Bash"],
  other: /^(?:Agent|Task|(?:read|write|stop)_(?:bash|agent)|(?!freshmap-)\w+-.+)$/, // A tool of an MCP server is named SERVER-TOOL.
};

/** Copilot CLI. It also runs the hooks in Claude Code's settings, but drops most answers in that format. */
export const copilot: Host<"copilot"> = {
  id: "copilot",
  name: "Copilot CLI",
  settings: [".github/hooks/freshmap.json"],
  mcpSettings: ".github/mcp.json",
  rootVariable: "COPILOT_PROJECT_DIR",
  maxContext: 9000, // It takes 10 KB.
  // Its environment would also be that of a Claude Code started from its shell, so the event has to tell.
  borrows: {
    from: "claude",
    sent: (payload) => payload.timestamp !== undefined && (!payload.transcript_path || "stop_reason" in payload),
  },
  canAsk: true,
  events: usualEvents(TOOLS),
  answer: (name, reply) =>
    reply.verdict || reply.text === "" ? claudeAnswer(name, reply) : { additionalContext: reply.text },
};
