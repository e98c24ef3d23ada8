// Codex CLI: its tools, events, answers and settings. It reads files only through the shell.
import { type Host, hookSpecificAnswer } from "./event.ts";
import { filesOf, promptSent, sessionStart, type ToolNames, toolCall } from "./tools.ts";

const TOOLS: ToolNames = {
  read: [],
  edit: ["apply_patch"],
  shell: ["Bash"],
  other: /^mcp__(?!freshmap__)|agent$/i,
};

/** Codex CLI. */
export const codex: Host<"codex"> = {
  id: "codex",
  name: "Codex CLI",
  settings: [".codex/hooks.json"],
  mcpSettings: ".codex/config.toml",
  runsHooksInProject: true,
  maxContext: 9000, // Over about 2,500 tokens, the agent gets only a preview.
  happening(name, payload) {
    switch (name) {
      case "SessionStart":
        return sessionStart(payload);
      case "SubagentStart":
        return { starts: "within" };
      case "UserPromptSubmit":
        return promptSent(payload);
      case "PreToolUse":
        return { editing: filesOf(payload), news: "tell" };
      case "PostToolUse": {
        const call = toolCall(payload, TOOLS);
        // A subagent runs beside its parent.
        return payload.tool_name === "spawn_agent" ? { ...call, background: true } : call;
      }
      default:
        return {};
    }
  },
  answer: hookSpecificAnswer,
};
