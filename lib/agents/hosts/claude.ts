// Claude Code: its tools, events, answers and settings.
import { type Host, textsOf } from "./event.ts";
import { attachedFiles, type ToolNames, toolCall } from "./tools.ts";

// With the names used by other editors that load Claude Code's hooks.
const TOOLS: ToolNames = {
  read: ["Read"],
  edit: ["Edit", "MultiEdit", "Write", "NotebookEdit", "StrReplace", "Delete"],
  shell: ["Bash", "Shell"],
  subagent: ["Task", "Agent"],
};

/** Claude Code. */
export const claude: Host<"claude"> = {
  id: "claude",
  name: "Claude Code",
  settings: [".claude/settings.local.json", ".claude/settings.json"],
  installPath: ".claude",
  rootVariable: "CLAUDE_PROJECT_DIR", // An event's `cwd` follows the agent's `cd`.
  maxContext: 9000, // Over 10,000 characters, the agent gets only a preview.
  happening(name, payload) {
    switch (name) {
      case "SessionStart":
        if (payload.source === "compact") return { starts: "within", news: "tell" };
        if (payload.source === "resume" || payload.source === "fork") return { starts: "continued", news: "tell" };
        return { starts: "blank" };
      case "SubagentStart":
        return { starts: "within", news: "tell" };
      case "UserPromptSubmit":
        return {
          glimpsed: attachedFiles(textsOf(payload.prompt)[0] ?? "", textsOf(payload.cwd)[0] ?? ""),
          news: "tell",
        };
      // Report before an edit, so that a change by others is not mistaken for part of it.
      case "PreToolUse":
        return { news: "tell" };
      case "PostToolUse":
        return toolCall(payload, TOOLS);
      // A command that failed may still have written files.
      case "PostToolUseFailure": {
        const call = toolCall(payload, TOOLS);
        return call.ran ? call : {};
      }
      default:
        return {};
    }
  },
  answer: (hookEventName, additionalContext) =>
    additionalContext === "" ? undefined : { hookSpecificOutput: { hookEventName, additionalContext } },
};
