// Spells a regular expression of `re_path` as the URLs that `path` would take.
import { notesOf, plain } from "../../../../analysis/index.ts";

const MAX_SPELLINGS = 16;
const TOKEN = /\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\((?:\?(?:P?<\w+>|<?[=!]|[a-zA-Z]*:?))?|\{\d*,?\d*\}\??|[*+?]\??|./gs;

/** Stands for a run of characters that varies, until neighbouring ones are merged into a parameter. */
const VARIES = "\uE010";
const SPANS = "\uE011";

function converterOf(source: string): string {
  if (/^(?:\\d|\[0-9\]|\[\\d\])(?:[+*]|\{[\d,]+\})$/.test(source)) return "int:";
  const slashes = source.replace(/\[\^[^\]]*\/[^\]]*\]|\\\./g, "");
  return /\/|(?<!\[[^\]]*)\.[*+]/.test(slashes) ? "path:" : "";
}

/** Reads alternatives up to a closing bracket, taking their tokens off the list. */
function readAlternatives(tokens: string[]): string[] {
  const all: string[] = [];
  let current = [""];
  for (let token = tokens.shift(); token !== undefined && token !== ")"; token = tokens.shift()) {
    if (token === "|") all.push(...current.splice(0, current.length, ""));
    else {
      const next = readRepeated(token, tokens);
      current = current.flatMap((start) => next.map((end) => start + end)).slice(0, MAX_SPELLINGS);
    }
  }
  return [...all, ...current].slice(0, MAX_SPELLINGS);
}

function readGroup(opening: string, tokens: string[]): string[] {
  const before = [...tokens];
  const inner = readAlternatives(tokens);
  const source = before.slice(0, before.length - tokens.length - 1).join("");
  const name = /<(\w+)>/.exec(opening)?.[1];
  // Each version that is spelt out is an API of its own.
  if (name === "version" && inner.every((each) => /^[\w.-]+$/.test(each))) return inner;
  if (name) return [`<${converterOf(source)}${name}>`];
  if (/[=!]$/.test(opening)) return [""];
  return opening === "(" && inner[0] === VARIES ? [`<${converterOf(source)}arg>`] : inner;
}

function readAtom(token: string, tokens: string[]): string[] {
  if (token.startsWith("(")) return readGroup(token, tokens);
  if (/^(?:[$^]|\\[AZbB])$/.test(token)) return [""];
  if (/^\[[^^]\]$/.test(token)) return [token.charAt(1)];
  if (/^\[.|^\\[dwsDWS]/.test(token)) return [VARIES];
  return [token.slice(-1)];
}

function readRepeated(token: string, tokens: string[]): string[] {
  const atom = readAtom(token, tokens);
  if (!/^(?:[*+?]|\{.)/.test(tokens[0] ?? "")) return atom;
  if (!tokens.shift()?.startsWith("?")) {
    if (token === "/") return atom;
    return [token === "." || atom.some((each) => each.includes("/")) ? SPANS : VARIES];
  }
  // An optional slash makes no second URL.
  return token === "/" ? atom : ["", ...atom];
}

/** The URLs that a regular expression takes: one for each optional part and each alternative. */
export function readablePaths(pattern: string): string[] {
  const spellings = readAlternatives(plain(pattern).match(TOKEN) ?? []).map((spelling) =>
    spelling
      .replace(/[\uE010\uE011]+/g, (run) => (run.includes(SPANS) ? "<path:rest>" : "<arg>"))
      .replace(/\/{2,}/g, "/"),
  );
  return [...new Set(spellings)].map((spelling) => notesOf(pattern) + spelling);
}
