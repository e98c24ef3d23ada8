// Gemini CLI: its tools, events, answers and settings. `BeforeTool` cannot add context.
import { claudeAnswer, type Host, objectOf, textsOf } from "./event.ts";
import { failedCall, promptSent, sessionStart, type ToolNames, toolCall, toolStart, turnEnd } from "./tools.ts";

const TOOLS: ToolNames = {
  read: ["read_file"],
  edit: ["replace"],
  overwrite: ["write_file"],
  shell: ["run_shell_command"],
  other: /^mcp_(?!freshmap_)|^invoke_agent$/,
};

const SUBAGENT = "invoke_agent";

/** With `-p`, the prompt begins with what the hooks answered at the session's start. */
const HOOK_CONTEXT = /^\s*<hook_context>.*?<\/hook_context>/s;

/** Gemini CLI. */
export const gemini: Host<"gemini"> = {
  id: "gemini",
  name: "Gemini CLI",
  settings: [".gemini/settings.json"],
  mcpSettings: ".gemini/settings.json",
  rootVariable: "GEMINI_PROJECT_DIR",
  maxContext: 9000, // Gemini CLI documents no limit.
  hidesSubagents: true,
  events: {
    SessionStart: sessionStart,
    BeforeAgent: (payload) => ({
      ...promptSent(payload, (textsOf(payload.prompt)[0] ?? "").replace(HOOK_CONTEXT, "")),
      delegated: false,
    }),
    BeforeTool: (payload) => (payload.tool_name === SUBAGENT ? { delegated: true } : toolStart(payload, TOOLS, "hold")),
    AfterTool(payload) {
      const call = objectOf(payload.tool_response).error ? failedCall(payload, TOOLS) : toolCall(payload, TOOLS);
      return { ...call, news: "tell", ...(payload.tool_name === SUBAGENT ? { delegated: false } : {}) };
    },
    AfterAgent: turnEnd,
  },
  answer(name, reply) {
    const { verdict, text } = reply;
    return verdict === "deny" ? { decision: verdict, reason: text } : claudeAnswer(name, reply);
  },
};
