// OpenCode: its tools, and the events that templates/hooks/opencode.js sends for it.
import type { Happening, Host, Payload } from "./event.ts";
import { failedCall, type ToolNames, toolCall, toolStart, usualEvents } from "./tools.ts";

const TOOLS: ToolNames = {
  read: ["read"],
  edit: ["edit", "multiedit", "patch", "apply_patch"],
  overwrite: ["write"],
  shell: ["bash", "shell"],
  other: /^(?:task|subagent|execute|(?!freshmap_)\w+_.+)$/, // A tool of an MCP server is named SERVER_TOOL.
};

const PLUGIN = ".opencode/plugins/freshmap.js";

/** A read gives each line after its number. */
function finishedCall(payload: Payload): Happening {
  const call = toolCall(payload, TOOLS);
  if (call.wrote) return { ...call, news: "tell" };
  if (payload.tool_name !== "read" || !call.read) return call;
  const withoutNumbers = (text: string): string | undefined => text.match(/(?<=^\d+: ).*/gm)?.join("\n");
  return { read: call.read.map((view) => ({ ...view, text: view.text && withoutNumbers(view.text) })) };
}

/** OpenCode 1 and 2. */
export const opencode: Host<"opencode"> = {
  id: "opencode",
  name: "OpenCode",
  settings: [PLUGIN],
  mcpSettings: PLUGIN,
  takesPlugin: true,
  maxContext: 9000, // OpenCode documents no limit.
  events: {
    ...usualEvents(TOOLS),
    // The plugin cannot tell a new session from a resumed one, and repeats this answer in every request.
    SessionStart: () => ({ starts: "within" }),
    PreToolUse: (payload) => toolStart(payload, TOOLS, "hold"),
    PostToolUse: finishedCall,
    PostToolUseFailure: (payload) => ({ ...failedCall(payload, TOOLS), news: "hold" }),
  },
  answer: (_name, reply) => (reply.text === "" ? undefined : reply),
};
