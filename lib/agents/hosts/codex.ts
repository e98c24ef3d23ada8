// Codex CLI: its tools, events, answers and settings. It reads files only through the shell.
import { claudeAnswer, type Host, type Payload, textsOf } from "./event.ts";
import { type ToolNames, toolCall, toolStart, turnEnd, usualEvents } from "./tools.ts";

const TOOLS: ToolNames = {
  read: [],
  edit: ["apply_patch"],
  overwrite: [],
  shell: ["Bash"],
  other: /^mcp__(?!freshmap__)|agent$/i,
  background: ["spawn_agent"],
};

function commandId({ tool_use_id, tool_name }: Payload): string | undefined {
  return textsOf(tool_use_id, tool_name)[0];
}

/** Codex CLI. */
export const codex: Host<"codex"> = {
  id: "codex",
  name: "Codex CLI",
  settings: [".codex/hooks.json"],
  mcpSettings: ".codex/config.toml",
  runsHooksInProject: true,
  maxContext: 9000, // Over about 2,500 tokens, the agent gets only a preview.
  // It runs the hooks of a plugin in Claude Code's format. Its events name a turn, or else a model and its own kind of transcript.
  borrows: {
    from: "claude",
    sent: ({ turn_id, model, transcript_path: path }) =>
      turn_id !== undefined || (model !== undefined && (path === null || /\/rollout-[^/]*$/.test(String(path)))),
  },
  events: {
    ...usualEvents(TOOLS),
    // No event follows a command that goes on running, nor one that only hands a patch to `apply_patch`.
    PreToolUse(payload) {
      if (payload.tool_name === "Bash") return { started: commandId(payload) };
      return { ...toolStart(payload, TOOLS, "tell"), finished: textsOf(payload.parent_tool_use_id)[0] };
    },
    PostToolUse: (payload) => ({ ...toolCall(payload, TOOLS), finished: commandId(payload) }),
    SubagentStart: () => ({ starts: "within" }),
    SubagentStop: turnEnd,
  },
  answer: claudeAnswer,
};
