// Claude Code: its tools, events, answers and settings.
import { claudeAnswer, type Happening, type Host, objectOf, type Payload } from "./event.ts";
import { type ToolNames, toolCall, turnEnd, usualEvents } from "./tools.ts";

// With the names used by other editors that load Claude Code's hooks.
const TOOLS: ToolNames = {
  read: ["Read"],
  edit: ["Edit", "MultiEdit", "NotebookEdit", "StrReplace"],
  overwrite: ["Write", "Delete"],
  shell: ["Bash", "Shell"],
  other: /^(?:Task|Agent|EnterWorktree|ExitWorktree|mcp__(?!(?:plugin_freshmap_)?freshmap__).*)$/,
  background: ["Monitor", "Workflow"],
};

/** Claude Code shows the changed lines of a file that the agent has edited, or has printed alone with `cat`. */
function finishedCall(payload: Payload): Happening {
  const call = toolCall(payload, TOOLS);
  const printsOneFile = /^cat +[^\s;&|<>]+$/.test(String(objectOf(payload.tool_input).command));
  return { ...call, watched: (printsOneFile ? call.glimpsed : call.wrote)?.map(({ path }) => path) };
}

/** Claude Code. */
export const claude: Host<"claude"> = {
  id: "claude",
  name: "Claude Code",
  settings: [".claude/settings.local.json", ".claude/settings.json"],
  mcpSettings: ".mcp.json",
  rootVariable: "CLAUDE_PROJECT_DIR", // An event's `cwd` follows the agent's `cd`.
  maxContext: 9000, // Over 10,000 characters, the agent gets only a preview.
  canAsk: true,
  events: {
    ...usualEvents(TOOLS),
    PostToolUse: finishedCall,
    SubagentStart: () => ({ starts: "within", news: "tell" }),
    SubagentStop: turnEnd,
  },
  answer: claudeAnswer,
};
