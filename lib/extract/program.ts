// The small language that JavaScript and Python are both reduced to: just enough to work out constants and routers.
// It is plain JSON, so it is cached with a file's other facts and evaluated later with no parser.

/** An expression. `null` is one whose value is not known; `["none"]` is undefined, null or None. */
export type Expr =
  | string
  | number
  | boolean
  | null
  | ["none"]
  | ["id", name: string]
  | ["get", object: Expr, key: Expr]
  | ["call", callee: Expr, args: Argument[], line: number]
  | ["text", parts: Expr[]]
  | ["op", operator: Operator, left: Expr, right: Expr]
  | ["not", operand: Expr]
  | ["cond", test: Expr, then: Expr, otherwise: Expr]
  | ["list", items: Argument[]]
  | ["object", entries: Entry[]]
  | ["fn", FunctionCode]
  | ["class", ClassCode]
  | ["import", specifier: string]
  | ["require", specifier: string]
  | ["env", name: string]
  | ["assign", target: Expr, value: Expr];

/** `default` gives its right side where the left is missing, as a parameter's default does. */
export type Operator = "+" | "||" | "??" | "&&" | "==" | "!=" | "default";

/** An argument or a list item. */
export type Argument = Expr | ["spread", Expr] | ["keyword", name: string, value: Expr];

/** A key and its value; with no key, a spread. */
export type Entry = [key: Expr, value: Expr] | [spread: Expr];

/** A statement. A `lazy` binding is evaluated when first used, as imports are. */
export type Stmt =
  | ["let", name: string, value: Expr]
  | ["lazy", name: string, value: Expr]
  | ["do", Expr]
  | ["return", Expr]
  | ["skip"]
  | ["for", name: string, items: Expr, body: Stmt[]]
  | ["if", test: Expr, then: Stmt[], otherwise: Stmt[]];

/** A function. Most have no `body`: only those that could bear on a route or a model keep it. */
export interface FunctionCode {
  /** A name that starts with `*` takes the remaining arguments, and one with `**` the remaining keywords. */
  params?: string[];
  /** The names of the parameters' declared types. */
  types?: (string | null)[];
  body?: Stmt[];
  /** Where it starts, if it calls something that could add a route. */
  routing?: number;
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
}

/** A class. */
export interface ClassCode {
  name: string;
  line: number;
  bases: Argument[];
  decorators: Expr[];
  members: MemberCode[];
}

const URL_PIECE = /^[^\s"'`@=&]{0,200}$/u;
const SECRET_NAME = /secret|passw|pwd|token|credential|salt|(?:api|private|access|signing|encryption)_?key/i;
const ADDRESS_NAME = /prefix|path|base|root|version|route|mount|context|^api(?:_v\d.*)?$/i;

/** A string literal as it is stored. Only what could be a piece of a URL or a name is kept, never prose or an address. */
export function storedText(text: string): Expr {
  return (URL_PIECE.test(text) || text.startsWith("/")) && !text.includes("://") && text.length <= 200 ? text : null;
}

function letters(text: string): string {
  return text.toLowerCase().replace(/[^a-z0-9]/g, "");
}

/** The value bound to a name, unless the name says that it is a secret. `ResetPassword = "reset-password"` is none. */
export function unlessSecret(name: string, value: Expr): Expr {
  if (typeof value !== "string" || !SECRET_NAME.test(name)) return value;
  return value.startsWith("/") || letters(name).includes(letters(value)) ? value : null;
}

/** The default that code gives an environment variable, kept only where it could be a URL prefix. */
export function storedDefault(variable: string, value: Expr): Expr {
  if (typeof value !== "string" && typeof value !== "number") return value;
  const addressLike = value === "" || String(value).startsWith("/") || ADDRESS_NAME.test(variable);
  return addressLike && !SECRET_NAME.test(variable) && !/database/i.test(variable) ? value : null;
}
