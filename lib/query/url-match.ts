// Matches a path against a pattern's pieces, and says how specific a pattern is.
import type { Parameter, Piece } from "./url-pattern.ts";

/** A placeholder in a path for "any value", which every parameter takes and no fixed text does. */
export const ANY_VALUE = "\uE000";

/** A placeholder for a slash that was percent-encoded, and so divides nothing. */
export const ENCODED_SLASH = "\uE001";

function passes({ test, spans }: Parameter, value: string): boolean {
  if (!spans && value.includes("/") && !test?.includes("/")) return false;
  if (!test || value === ANY_VALUE) return value !== "";
  try {
    return new RegExp(`^(?:${test})$`).test(value);
  } catch {
    return value !== "";
  }
}

/** The position after the `close` that belongs to the `open` at `start`. */
function afterGroup(pieces: readonly Piece[], start: number): number {
  let depth = 0;
  for (let at = start; at < pieces.length; at++) {
    depth += pieces[at]?.kind === "open" ? 1 : pieces[at]?.kind === "close" ? -1 : 0;
    if (depth === 0) return at + 1;
  }
  return pieces.length;
}

/** The pieces with each optional parameter as a group, which holds the slash or dot that leads up to it. */
function withGroups(pieces: readonly Piece[]): Piece[] {
  const result: Piece[] = [];
  for (const [at, piece] of pieces.entries()) {
    if (piece.kind !== "parameter" || !piece.optional) {
      result.push(piece);
      continue;
    }
    const [last, next] = [result.at(-1), pieces[at + 1]];
    const endsSegment = !next || (next.kind === "text" && next.text.startsWith("/"));
    const lead = last?.kind === "text" && endsSegment ? (/[/.]$/.exec(last.text)?.[0] ?? "") : "";
    if (lead && last?.kind === "text") result[result.length - 1] = { kind: "text", text: last.text.slice(0, -1) };
    result.push({ kind: "open" }, { kind: "text", text: lead }, piece, { kind: "close" });
  }
  return result;
}

type Params = [name: string, value: string][];

/** The parameters' values if the pattern takes the path. A slash at the end of either makes no difference. */
export function matchPath(pattern: readonly Piece[], path: string, anyCase: boolean): Params | undefined {
  const pieces = withGroups(pattern);
  // Memoizing keeps a pattern with many wildcards from taking exponential time.
  const outcomes = new Map<number, Params | undefined>();
  const attempt = (index: number, at: number): Params | undefined => {
    const piece = pieces[index];
    if (!piece) return at >= path.length || path.slice(at) === "/" ? [] : undefined;
    if (piece.kind === "close") return from(index + 1, at);
    if (piece.kind === "open") return from(index + 1, at) ?? from(afterGroup(pieces, index), at);
    if (piece.kind === "text") {
      const text = index === pieces.length - 1 ? piece.text.replace(/\/$/, "") : piece.text;
      const found = path.slice(at, at + text.length);
      const same = found === text || (anyCase && found.toLowerCase() === text.toLowerCase());
      return same ? from(index + 1, at + text.length) : undefined;
    }
    if (piece.kind !== "parameter" && at < path.length && path[at] !== "/") return undefined;
    for (let end = at; end <= path.length; end++) {
      const rest = from(index + 1, end);
      if (!rest) continue;
      if (piece.kind !== "parameter") return rest;
      const value = path.slice(at, end);
      if (passes(piece, value)) return [[piece.name, value.replaceAll(ENCODED_SLASH, "/")], ...rest];
    }
    return undefined;
  };
  const from = (index: number, at: number): Params | undefined => {
    const state = index * (path.length + 1) + at;
    if (!outcomes.has(state)) outcomes.set(state, attempt(index, at));
    return outcomes.get(state);
  };
  return from(0, 0);
}

/** The path that a pattern describes, with every optional part present and `ANY_VALUE` for what varies. */
export function shapeOf(pieces: readonly Piece[]): string {
  const spelt = { parameter: ANY_VALUE, unknown: `/${ANY_VALUE}`, open: "", close: "" };
  return pieces.map((piece) => (piece.kind === "text" ? piece.text : spelt[piece.kind])).join("");
}

/** A digit for each segment, lower for one that takes fewer values. Of two patterns, the lesser text is more specific. */
export function specificity(pieces: readonly Piece[]): string {
  let depth = 0;
  const marked = pieces.map((piece) => {
    if (piece.kind === "text") return piece.text.replace(/[^/]+/g, "0");
    if (piece.kind === "parameter") {
      const optional = piece.optional || depth > 0;
      return piece.spans ? (optional ? "6" : "5") : optional ? "4" : piece.test === undefined ? "3" : "2";
    }
    if (piece.kind === "unknown") return "/7";
    depth += piece.kind === "open" ? 1 : -1;
    return "";
  });
  const segments = marked.join("").split("/");
  // An unknown part at the end takes more than one that something must follow.
  return segments
    .map((marks) => (marks.length > 1 && !/[56]/.test(marks) ? "1" : ([...marks].sort().at(-1) ?? "")))
    .join("")
    .replace(/7$/, "8");
}
