// Reads a URL pattern in the spelling of any framework, as a list of pieces.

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

type Spelling = [syntax: RegExp, read: (match: RegExpExecArray, framework: string) => Piece];

function parameter(name: string | undefined, traits: Partial<Parameter> = {}): Parameter {
  return { kind: "parameter", name: name || "*", spans: false, optional: false, ...traits };
}

const CONVERTERS: ReadonlyMap<string, string> = new Map([
  ["int", "-?\\d+"],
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
    // Only Next has a separate spelling for a catch-all that may be empty.
    (m, framework) => parameter(m[2], { spans: !!m[1], optional: !!m[1] && framework !== "next", test: m[3] && "" }),
  ],
];
const ANGLES: Spelling = [/<(?:(\w+)(?:\(([^)]*)\))?:)?([^<>/]+)>/y, (m) => converted(m[3], m[1], m[2])];
const NAMED_BRACES: Spelling = [sticky(String.raw`\{(${NAME})(?::(\w+))?\}`), (m) => converted(m[1], m[2])];
const ESCAPE: Spelling = [/\\(.)|:(:)/y, (m) => ({ kind: "text", text: m[1] ?? ":" })];
const COLON: Spelling = [sticky(`:(${NAME})(?:${PARENTHESES})?([?*+])?`), afterColon];
const COLON_WITH_BRACES: Spelling = [sticky(`:(${NAME})(?!\\{[/.-]?[:*])${BRACES}(\\?)?`), afterColon];
const STAR: Spelling = [
  sticky(String.raw`\*+(${NAME})?|\(\.\*\)`),
  (m, framework) => {
    if (framework !== "hono") return parameter(m[1], { spans: true, test: m[1] ? undefined : ".*" });
    // Hono's star is one segment in the middle of a path, and any number at its end.
    const isLast = m.index + m[0].length === m.input.length;
    return parameter(m[1], isLast ? { spans: true, optional: true, test: ".*" } : {});
  },
];
const GROUP: Spelling = [/[{}]/y, (m) => ({ kind: m[0] === "{" ? "open" : "close" })];
const INTERPOLATION: Spelling = [/\$\{([^}]*)\}/y, (m) => parameter(m[1])];
const UNDERSCORE: Spelling = [/(?<=\/)_(\w*)(?=\/|$)/y, (m) => parameter(m[1], { spans: m[1] === "" })];
const UNKNOWN: Spelling = [/\/\?(?=\/|$)/y, () => ({ kind: "unknown" })];

/** Stands for the framework of a Nuxt page, whose parameters Nuxt 2 spells `_id`. */
export const NUXT_PAGE = "nuxt page";

// What is a parameter to one framework is plain text to another: FastAPI serves `/jobs:run` as it stands.
const SPELLINGS: ReadonlyMap<string, Spelling[]> = new Map([
  ...["next", "nuxt", "sveltekit"].map((name): [string, Spelling[]] => [name, BRACKETS]),
  ...["express", "nestjs"].map((name): [string, Spelling[]] => [name, [ESCAPE, COLON, STAR, GROUP]]),
  [NUXT_PAGE, [...BRACKETS, UNDERSCORE]],
  ["fastapi", [NAMED_BRACES]],
  ["flask", [ANGLES]],
]);
const ANY = [ESCAPE, INTERPOLATION, ...BRACKETS, ANGLES, NAMED_BRACES, COLON_WITH_BRACES, COLON, STAR, GROUP];

/** The pieces of a pattern. For a framework that is not known, or "", every spelling counts. */
export function parsePattern(url: string, framework: string): Piece[] {
  const spellings = [UNKNOWN, ...(SPELLINGS.get(framework) ?? ANY)];
  const pieces: Piece[] = [];
  const plain = /\/|.[\w-]*/sy;
  const readText = (match: RegExpExecArray): Piece => ({ kind: "text", text: match[0] });
  for (let at = 0; at < url.length; ) {
    for (const [syntax, read] of [...spellings, [plain, readText] satisfies Spelling]) {
      syntax.lastIndex = at;
      const match = syntax.exec(url);
      if (!match) continue;
      const piece = read(match, framework);
      const last = pieces.at(-1);
      if (piece.kind === "text" && last?.kind === "text") last.text += piece.text;
      else pieces.push(piece);
      at = syntax.lastIndex;
      break;
    }
  }
  return pieces;
}
