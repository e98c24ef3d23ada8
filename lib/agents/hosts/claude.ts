// Claude Code's events and answers.
import { type Happening, type Payload, textsOf } from "./event.ts";
import { attachedFiles, toolCall } from "./tools.ts";

/** What an event of Claude Code amounts to. */
export function claudeHappening(name: string, payload: Payload): Happening {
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
    // Told before an edit, a change by others cannot pass for a part of that edit.
    case "PreToolUse":
      return { news: "tell" };
    case "PostToolUse":
      return toolCall(payload);
    // A command that failed may have written all the same.
    case "PostToolUseFailure": {
      const call = toolCall(payload);
      return call.ran ? call : {};
    }
    default:
      return {};
  }
}

/** The answer that adds text to the agent's context. With none, there is nothing to print. */
export function claudeAnswer(name: string, context: string): object | undefined {
  return context === "" ? undefined : { hookSpecificOutput: { hookEventName: name, additionalContext: context } };
}
