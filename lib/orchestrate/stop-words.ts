// The commands that stop a run when typed at its terminal.

const REQUESTS = new Map<string, "stop" | "replan">([
  ["stop", "stop"],
  ["cancel", "stop"],
  ["replan", "replan"],
  ["중단", "stop"],
  ["취소", "stop"],
  ["재계획", "replan"],
]);

// The endings that turn a Korean noun into a request: 중단해줘.
const KOREAN_REQUEST = /(?:해(?:요|라|줘요?|주세요)?|하(?:자|세요|십시오))$/;

/** The words, as a hint lists them. */
export const STOP_WORDS = [...REQUESTS.keys()].join(", ");

/** What a typed line asks for. Its first word decides; the rest is a note for the planner. */
export function typedRequest(line: string): "stop" | "replan" | undefined {
  const word = /^\s*(\p{L}*)/u.exec(line.normalize().toLowerCase())?.[1] ?? "";
  return REQUESTS.get(word.replace(KOREAN_REQUEST, ""));
}
