// Reads a URL pattern in the spelling of any framework, as a list of pieces.
import type { ParameterStyle, UrlSyntax } from "../model/url-syntax.ts";

/** A parameter. An `optional` one that fills a segment takes the slash before it along. */
export interface Parameter {
  kind: "parameter";
  name: string;
  /** Whether it can hold slashes. */
  spans: boolean;
  optional: boolean;
  /** The regular expression that its value must match; "" for a test that only the project's code can make. */
  test?: string | undefined;
}

/** A piece of a pattern. `open` and `close` enclose an optional part; `unknown` is the map's `/?`. */
export type Piece = Parameter | { kind: "text"; text: string } | { kind: "open" | "close" | "unknown" };

type Spelling = [pattern: RegExp, read: (match: RegExpExecArray, syntax: UrlSyntax) => Piece];

function parameter(name: string | undefined, traits: Partial<Parameter> = {}): Parameter {
  return { kind: "parameter", name: name || "*", spans: false, optional: false, ...traits };
}

const CONVERTERS: ReadonlyMap<string, string> = new Map([
  ["int", "-?\\d+"],
  ["long", "-?\\d+"],
  ["guid", "[\\da-fA-F-]{32,36}"],
  ["float", "-?\\d+(?:\\.\\d+)?"],
  ["uuid", "[\\da-fA-F-]{32,36}"],
]);

function converted(name: string | undefined, converter = "", args = ""): Parameter {
  const choices = args.match(/[\w-]+/g)?.join("|");
  return parameter(name, {
    spans: converter === "path",
    test: converter === "any" ? choices : CONVERTERS.get(converter),
  });
}

const NAME = String.raw`(?!\d)[\w$\xC0-\uFFFF]+`;
const PARENTHESES = String.raw`\(((?:\\.|[^()\\]|\((?:\\.|[^()\\])*\))*)\)`;
const BRACES = String.raw`\{((?:\\.|[^{}\\]|\{[\d,]*\})*)\}`;
const sticky = (source: string): RegExp => new RegExp(source, "y");

function afterColon([, name, test, suffix]: RegExpExecArray): Piece {
  const spans = suffix === "*" || suffix === "+" || /(?<!\\)\.[*+]/.test(test ?? "");
  return parameter(name, { spans, optional: suffix === "?" || suffix === "*", test: test?.replace(/^\^|\$$/g, "") });
}

const BRACKETS: Spelling[] = [
  [
    /\[\[(\.{3})?([^\]=/]*)(=[^\]/]*)?\]\]/y,
    (m) => parameter(m[2], { spans: !!m[1], optional: true, test: m[3] && "" }),
  ],
  [
    /\[(\.{3})?([^\]=/]*)(=[^\]/]*)?\]/y,
    (m, syntax) =>
      parameter(m[2], { spans: !!m[1], optional: !!m[1] && !syntax.catchAllNeedsSegment, test: m[3] && "" }),
  ],
];
const ANGLES: Spelling = [/<(?:(\w+)(?:\(([^)]*)\))?:)?([^<>/]+)>/y, (m) => converted(m[3], m[1], m[2])];
const NAMED_BRACES: Spelling = [sticky(String.raw`\{(${NAME})(?::(\w+))?\}`), (m) => converted(m[1], m[2])];
const REGEX_BRACES: Spelling = [
  /\{(\*+)?([^{}:?]*?)(\.{3})?(?::((?:\\.|[^{}\\]|\{[\d,]*\})*)|(\?))?\}/y,
  ([, star, name, dots, test, question]) => {
    const takesRest = !!(star || dots);
    return parameter(name, {
      spans: takesRest || /(?<!\\)\.[*+]/.test(test ?? ""),
      optional: takesRest || !!question,
      test,
    });
  },
];
const TYPED_BRACES: Spelling = [
  /\{(\*+)?(\w+)(?::(\w+)(?:\{\{|\}\}|[^{}=])*?)?(\?|=[^{}]*)?\}/y,
  ([, star, name, type = "", fallback]) =>
    parameter(name, { spans: !!star, optional: !!(star || fallback), test: CONVERTERS.get(type) }),
];
const ESCAPE: Spelling = [/\\(.)|:(:)/y, (m) => ({ kind: "text", text: m[1] ?? ":" })];
const COLON: Spelling = [sticky(`:(${NAME})(?:${PARENTHESES})?([?*+])?`), afterColon];
const COLON_WITH_BRACES: Spelling = [sticky(`:(${NAME})(?!\\{[/.-]?[:*])${BRACES}(\\?)?`), afterColon];
const STAR: Spelling = [
  sticky(String.raw`\*+(${NAME})?|\(\.\*\)`),
  (m, syntax) => {
    if (!syntax.starIsOneSegment) return parameter(m[1], { spans: true, test: m[1] ? undefined : ".*" });
    const isLast = m.index + m[0].length === m.input.length;
    return parameter(m[1], isLast ? { spans: true, optional: true, test: ".*" } : {});
  },
];
const GROUP: Spelling = [/[{}]/y, (m) => ({ kind: m[0] === "{" ? "open" : "close" })];
// In `/(:locale)`, the slash is a part of what is optional.
const PARENTHESIZED: Spelling[] = [
  [/(?<=\/)\(/y, () => ({ kind: "text", text: "/" })],
  [/\/(?=\()|[()]/y, (m) => ({ kind: m[0] === ")" ? "close" : "open" })],
  [sticky(`:(${NAME})`), afterColon],
];
const INTERPOLATION: Spelling = [/\$\{([^}]*)\}/y, (m) => parameter(m[1])];
const UNDERSCORE: Spelling = [/(?<=\/)_(\w*)(?=\/|$)/y, (m) => parameter(m[1], { spans: m[1] === "" })];
const DOLLAR: Spelling = [
  /\{(-)?\$(\w*)\}|\$(\w*)/y,
  ([, dash, braced, name = braced]) => parameter(name, { spans: name === "", optional: !!dash || name === "" }),
];
const UNKNOWN: Spelling = [/\/\?(?=\/|$)/y, () => ({ kind: "unknown" })];

const STYLES: Readonly<Record<ParameterStyle, Spelling[]>> = {
  ":id": [ESCAPE, COLON, STAR, GROUP],
  "(:id)": [...PARENTHESIZED, STAR],
  "[id]": BRACKETS,
  "{id}": [NAMED_BRACES],
  "{id:regex}": [REGEX_BRACES, STAR],
  "{id:type}": [TYPED_BRACES],
  "<id>": [ANGLES],
  _id: [UNDERSCORE],
  $id: [DOLLAR],
};
const ANY = [ESCAPE, INTERPOLATION, ...BRACKETS, ANGLES, NAMED_BRACES, COLON_WITH_BRACES, COLON, STAR, GROUP];

/** The pieces of a pattern. Unless the syntax names its styles, every common one counts. */
export function parsePattern(url: string, syntax: UrlSyntax = {}): Piece[] {
  const spellings = [UNKNOWN, ...(syntax.parameters?.flatMap((style) => STYLES[style]) ?? ANY)];
  const pieces: Piece[] = [];
  const plain = /\/|.[\w-]*/sy;
  const readText = (match: RegExpExecArray): Piece => ({ kind: "text", text: match[0] });
  for (let at = 0; at < url.length; ) {
    for (const [pattern, read] of [...spellings, [plain, readText] satisfies Spelling]) {
      pattern.lastIndex = at;
      const match = pattern.exec(url);
      if (!match) continue;
      const piece = read(match, syntax);
      const last = pieces.at(-1);
      if (piece.kind === "text" && last?.kind === "text") last.text += piece.text;
      else pieces.push(piece);
      at = pattern.lastIndex;
      break;
    }
  }
  return pieces;
}
