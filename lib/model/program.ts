// The small language that every language is reduced to. It is plain JSON, so a parser process can hand it over, and it
// can be evaluated again with no parser.
//
// The evaluator needs just enough to work out constants and routers. Access and tables follow a request through any code,
// so they ask for a *whole* program, which also has the line of each name and literal, and what the evaluator never runs.

/** An expression. `null` is one whose value is not known; `["none"]` is undefined, null or None. */
export type Expr =
  | string
  | number
  | boolean
  | null
  | ["none"]
  | ["id", name: string, line?: number]
  | ["get", object: Expr, key: Expr, line?: number, isOptional?: boolean]
  | ["call", callee: Expr, args: Argument[], line: number]
  | ["text", parts: Expr[], line?: number]
  | ["op", operator: Operator, left: Expr, right: Expr]
  | ["not", operand: Expr]
  | ["cond", test: Expr, then: Expr, otherwise: Expr]
  | ["list", items: Argument[]]
  | ["object", entries: Entry[]]
  | ["data", json: string]
  | ["fn", FunctionCode]
  | ["class", ClassCode]
  | ["import", specifier: string]
  | ["require", specifier: string]
  | ["env", name: string]
  | ["assign", target: Expr, value: Expr]
  | WholeExpr;

/**
 * What only a whole program has. There a member's key is a bare string, and an index is any other expression. `apply` takes
 * any operator, also `failed`, which tests for an error, `?`, which returns one, and `checked`, which pairs a value with
 * whether it is there. `other` has no value that is followed.
 */
type WholeExpr =
  | ["literal", value: string | number | boolean | null, line: number]
  | ["pattern", source: string, line: number]
  | ["apply", operator: string, operands: Expr[]]
  | ["block", body: Stmt[]]
  | ["other", parts: Expr[]];

/** `default` gives its right side where the left is missing, as a parameter's default does. */
export type Operator = "+" | "||" | "??" | "&&" | "==" | "!=" | "in" | "default";

/** An argument or a list item. */
export type Argument = Expr | ["spread", Expr] | ["keyword", name: string, value: Expr, line?: number];

/** The keyword under which a call gives its type argument at this position. */
export function typeKeyword(position: number): string {
  return `<${position}>`;
}

/** A key and its value; with no key, a spread. */
export type Entry = [key: Expr, value: Expr] | [spread: Expr];

/** A statement. A `lazy` binding is evaluated when first used, as imports are. `outer` is `var` or `global`. */
export type Stmt =
  | ["let", name: string, value: Expr, line?: number]
  | ["lazy", name: string, value: Expr, line?: number]
  | ["do", Expr]
  | ["return", value: Expr, line?: number]
  | ["skip"]
  | ["stop"]
  | ["outer", name: string]
  | ["gap", line: number | null, reason: string]
  | ["for", name: string, items: Expr, body: Stmt[], pattern?: Expr]
  | ["if", test: Expr, then: Stmt[], otherwise: Stmt[]]
  | WholeStmt;

/** What only a whole program has. `bind` declares a name, or the names in a list or an object. */
type WholeStmt =
  | ["bind", target: Expr, value: Expr, type?: Expr]
  | ["throw", value: Expr, line: number]
  | ["try", body: Stmt[], catches: { types: string[]; target?: Expr; body: Stmt[] }[]];

/** A whole file. It holds every literal of the source, so it is never stored where others can read it. */
export type Program = readonly Stmt[];

/** The program of a file that could not be lowered. */
export function gapProgram(reason: string): Program {
  return [["gap", null, reason]];
}

/** A program depends on its file's path and bytes, and on nothing else. */
export function programKey({ path, hash }: { path: string; hash: string }): string {
  return `${hash} ${path}`;
}

/** A program as JSON: its top level, then each function's body, which is referred to by its place here. */
export type ProgramParts = readonly string[];

/** The programs of a project's files, which are lowered only when they are asked for. */
export interface Programs {
  /** Waits for a parser if it has to. */
  get(path: string): ProgramParts;
  /** Lowers files side by side, which is quicker than asking for each in turn. */
  load(paths: readonly string[]): Promise<void>;
  /** A hash function, for telling whether parts have changed. */
  digest(text: string): string;
}

/** A function. One that is abstract has no `body`. */
export interface FunctionCode {
  /** Where it starts. A method has its member's line instead. */
  line?: number;
  /** A name that starts with `*` takes the remaining arguments, and one with `**` the remaining keywords. */
  params?: string[];
  /** The names of the parameters' declared types. */
  types?: (string | null)[];
  /** The tokens under which a constructor's parameters are injected. */
  tokens?: Expr[];
  /** The declared type of its result, under which a container offers that. */
  provides?: Expr;
  /** The parameters of a constructor that are fields too. */
  properties?: string[];
  body?: Stmt[];
  /** Where it starts, if it calls something that could add a route. */
  routing?: number;
  /** Only in a whole program. */
  signature?: Signature;
}

/** A function's head as it is written. */
export interface Signature {
  name?: string | undefined;
  /** The line of its name, or else of its start. */
  line: number;
  parameters: { target: Expr; type?: Expr; fallback?: Expr; decorators?: Expr[]; isRest?: boolean }[];
  /** Its name for `this`, where it has one of its own. */
  receiver?: string | undefined;
  decorators: Expr[];
}

/** A field, method or getter of a class. */
export interface MemberCode {
  name: string;
  line: number;
  value?: Expr;
  kind?: "method" | "getter";
  static?: true;
  decorators?: Expr[];
  /** The declared type, as written. */
  type?: string;
  /** The words before it, such as `public`, in a language where they decide what a framework sees. */
  modifiers?: string[];
  /** In a whole program, that type as an expression. */
  declared?: Expr;
}

/** A class. */
export interface ClassCode {
  name: string;
  line: number;
  bases: Argument[];
  decorators: Expr[];
  members: MemberCode[];
  /** The words before it, such as `abstract` and `interface`. */
  modifiers?: string[];
  /** In a whole program, what its body runs, in a language where that is any code. */
  statements?: Stmt[];
}

/** The name under which a function or class is shown to its decorators. */
export const DECORATED = "%defined";
