// The commands that stop a run when typed at its terminal.

const REQUESTS = new Map<string, "stop" | "replan">([
  ["stop", "stop"],
  ["cancel", "stop"],
  ["replan", "replan"],
  ["중단", "stop"],
  ["취소", "stop"],
  ["재계획", "replan"],
]);

/** The words, as a hint lists them. */
export const STOP_WORDS = [...REQUESTS.keys()].join(", ");

/** What a typed line asks for. Its first word decides; the rest is a note for the planner. */
export function typedRequest(line: string): "stop" | "replan" | undefined {
  return REQUESTS.get(/^\s*(\p{L}*)/u.exec(line.normalize().toLowerCase())?.[1] ?? "");
}
