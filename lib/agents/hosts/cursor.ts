// Cursor's events and answers. Only `sessionStart` and `postToolUse` can add to the agent's context.
import { type Happening, objectOf, type Payload, textsOf } from "./event.ts";
import { toolCall } from "./tools.ts";

function attachments({ attachments: list }: Payload): string[] {
  const files = (Array.isArray(list) ? list : []).map(objectOf).filter(({ type }) => type === "file");
  return files.flatMap((file) => textsOf(file.file_path));
}

/** What an event of Cursor amounts to. */
export function cursorHappening(name: string, payload: Payload): Happening {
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
      return { ...toolCall(payload), news: "tell" };
    default:
      return {};
  }
}

/** The answer to an event, with text for the agent's context if there is any. It never holds anything up. */
export function cursorAnswer(name: string, context: string): object | undefined {
  if (name === "beforeSubmitPrompt") return { continue: true };
  if (name === "beforeReadFile") return { permission: "allow" };
  return context === "" ? undefined : { additional_context: context };
}
