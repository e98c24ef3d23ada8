// Gemini CLI: its tools, events, answers and settings. `BeforeTool` cannot add context.
import { type Host, hookSpecificAnswer, objectOf, textsOf } from "./event.ts";
import { filesOf, promptSent, sessionStart, type ToolNames, toolCall } from "./tools.ts";

const TOOLS: ToolNames = {
  read: ["read_file"],
  edit: ["write_file", "replace"],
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
  happening(name, payload) {
    switch (name) {
      case "SessionStart":
        return sessionStart(payload);
      case "BeforeAgent":
        return {
          ...promptSent(payload, (textsOf(payload.prompt)[0] ?? "").replace(HOOK_CONTEXT, "")),
          delegated: false,
        };
      case "BeforeTool":
        if (payload.tool_name === SUBAGENT) return { delegated: true };
        return { editing: filesOf(payload), news: "hold" };
      case "AfterTool": {
        const call = toolCall(payload, TOOLS);
        if (payload.tool_name === SUBAGENT) return { ...call, delegated: false };
        // A read or an edit that failed showed the agent nothing.
        const failed = !call.ran && objectOf(payload.tool_response).error;
        return { ...(failed ? {} : call), news: "tell" };
      }
      default:
        return {};
    }
  },
  answer: hookSpecificAnswer,
};
