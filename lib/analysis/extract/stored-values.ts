// Which literals may be kept in the cache: what could be a name or a piece of a URL, and nothing that could be a secret.
import type { Argument, Expr } from "../../model/program.ts";

const URL_PIECE = /^(?:[^\s"'`@=&]{0,200}|@\w{1,20})$/u;
// As in `add <name> [files...]`.
const COMMAND_USAGE = /^[\w:-]+(?: +[<[][\w.|/:-]+[>\]])+$/;
const SECRET_NAME =
  /secret|passw|passphrase|pwd|token|credential|salt|(?:^|[_.])pass$|(?:api|private|access|signing|encryption|jwt|app|master|auth|hmac|license|session|cookie)[_-]?key/i;
const ADDRESS_NAME = /prefix|path|base|root|version|route|mount|context|sub_?(?:dir|folder)|^api(?:_v\d.*)?$/i;
const TAKES_SECRET =
  /^(?:sign|verify|cookieParser|createHmac|createCipheriv|createDecipheriv|encrypt|decrypt|hash|hashSync|login|SecretStr|Fernet)$/;

/** A long run of letters and digits, mixed as no word is. */
function looksRandom(text: string): boolean {
  return (
    text.length >= 20 &&
    (text.match(/[A-Za-z\d]{20,}/g) ?? []).some((run) => (run.match(/\d[A-Za-z]/g)?.length ?? 0) >= 2)
  );
}

/** A string literal as it is stored. Only what could be a piece of a URL or a name is kept, never prose, a key or an address. */
export function storedText(text: string): Expr {
  const isName = URL_PIECE.test(text.replaceAll("/@", "/")) || COMMAND_USAGE.test(text);
  const fits = (isName || text.startsWith("/")) && !text.includes("://") && text.length <= 200;
  return text === "file://" || (fits && !looksRandom(text)) ? text : null;
}

/** Whether a literal starts as a URL's path does. */
export function isPath(value: unknown): boolean {
  return typeof value === "string" && value.startsWith("/");
}

/** The expression without the literals that could be its value, or a part of it, and that fail `keeps`. */
function sift(value: Expr, keeps: (literal: string | number) => boolean): Expr {
  if (typeof value === "string" || typeof value === "number") return keeps(value) ? value : null;
  if (!Array.isArray(value)) return value;
  const inner = (each: Expr): Expr => sift(each, keeps);
  const argument = (each: Argument): Argument => {
    if (!Array.isArray(each) || (each[0] !== "spread" && each[0] !== "keyword")) return inner(each);
    return each[0] === "keyword" && each[1] === "default" ? ["keyword", each[1], inner(each[2])] : each;
  };
  if (value[0] === "op") return ["op", value[1], inner(value[2]), inner(value[3])];
  if (value[0] === "cond") return ["cond", value[1], inner(value[2]), inner(value[3])];
  if (value[0] === "text")
    return isPath(value[1][0]) && keeps(String(value[1][0])) ? value : ["text", value[1].map(inner)];
  if (value[0] === "list") return ["list", value[1].map(argument)];
  if (value[0] !== "call" || !Array.isArray(value[1]) || value[1][0] !== "id") return value;
  return /^field$/i.test(value[1][1]) ? ["call", value[1], value[2].map(argument), value[3]] : value;
}

/** Whether a name says that its value is a secret. */
export function isSecretName(name: string): boolean {
  return name.length > 2 && SECRET_NAME.test(name);
}

/** The default that code gives an environment variable, kept only where it could be a URL prefix. */
export function storedDefault(variable: string, value: Expr): Expr {
  const isPrivate = SECRET_NAME.test(variable) || /database/i.test(variable);
  return sift(value, (literal) => !isPrivate && (literal === "" || isPath(literal) || ADDRESS_NAME.test(variable)));
}

/** A value of a data file, under the keys that lead to it. It is kept only if it is a path, or its key says that it is one. */
export function storedSetting(keys: readonly string[], value: string | number): Expr {
  if (keys.some((key) => SECRET_NAME.test(key) || /database|^db$|key$/i.test(key))) return null;
  if (!isPath(value) && !/prefix$|path$|version$|^base$|^method$/i.test(keys.at(-1) ?? "")) return null;
  return typeof value === "string" ? storedText(value) : value;
}

/** A call's arguments, without the literals that a function of this name takes as a key or a password. */
export function storedArguments(callee: string, args: Argument[]): Argument[] {
  return TAKES_SECRET.test(callee) ? args.map((arg) => (typeof arg === "string" && !isPath(arg) ? null : arg)) : args;
}

/** The environment variable that an expression gives, as it is or converted: `Number(process.env.PORT)`. */
export function variableIn(value: Argument | undefined): string | undefined {
  if (!Array.isArray(value)) return undefined;
  if (value[0] === "env") return value[1];
  if (value[0] === "get") return variableIn(value[1]);
  if (value[0] === "op")
    return value[1] === "==" || value[1] === "!=" ? undefined : (variableIn(value[3]) ?? variableIn(value[2]));
  return value[0] === "call" ? (variableIn(value[1]) ?? variableIn(value[2][0])) : undefined;
}
