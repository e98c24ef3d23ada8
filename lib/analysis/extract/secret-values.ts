// What is left of a value that is bound to a secret's name. Routers and models have such names too, and stay readable.
import type { Argument, Entry, Expr, Stmt } from "../../model/program.ts";
import { VERBS, WIRING_CALLS } from "../../model/routing-names.ts";
import { isPath, isSecretName } from "./stored-values.ts";

const PLAIN_PATH = /^\/[\w\-./:{}*<>[\]?]*$/;
/** The keys that show an object to describe a route or a field, and the others that such an object keeps. */
const DESCRIPTOR_KEY = /^(?:methods?|verb|path|pathFragment|pathBase|prefix|ref|tableName|collection)$/;
const NAMING_KEY = /^(?:url|url_prefix|prefix|name|type|version|methods|foreign_key|back_populates|command|queue)$/;
const DECLARING_CALL =
  /table$|model$|schema$|enum$|column$|router$|queue$|^(?:relation(?:ship|s)?|foreignKey|blueprint|namespace|define|command|basePath|group|worker|RegExp)$/i;
const COLUMN_CALL =
  /^(?:n?(?:var)?char|(?:tiny|medium|long)?text|uuid|(?:big|small)?int(?:eger)?|timestamp|boolean|jsonb?)$/;

function letters(text: string): string {
  return text.toLowerCase().replace(/[^a-z0-9]/g, "");
}

/** An object that describes a route or a relation keeps the fields that say which. */
function hideEntries(entries: readonly Entry[], hide: (value: Expr) => Expr): Entry[] {
  const describes = entries.some(([key]) => typeof key === "string" && DESCRIPTOR_KEY.test(key));
  return entries.map((entry): Entry => {
    if (entry.length === 1) return [hide(entry[0])];
    const [key, value] = entry;
    if (describes && typeof key === "string" && (DESCRIPTOR_KEY.test(key) || NAMING_KEY.test(key))) return entry;
    const hidden = hide(value);
    // A table of secrets may have them as its keys.
    return typeof hidden === "object" && hidden !== null
      ? [key, hidden]
      : hidden === value && typeof value === "string"
        ? entry
        : [describes ? key : null, hidden];
  });
}

function hideReturns(body: readonly Stmt[], hide: (value: Expr) => Expr): Stmt[] {
  return body.map((each): Stmt => {
    if (each[0] === "if") return ["if", each[1], hideReturns(each[2], hide), hideReturns(each[3], hide)];
    if (each[0] === "let" && typeof each[2] === "string") return ["let", each[1], hide(each[2])];
    return each[0] === "return" ? ["return", hide(each[1])] : each;
  });
}

/** A call that declares a router, a table or a column keeps the names that it is given, but no default. */
function hideCall([, callee, args, line]: Extract<Expr, ["call", ...unknown[]]>, hide: (value: Expr) => Expr): Expr {
  const name = !Array.isArray(callee)
    ? ""
    : callee[0] === "id"
      ? callee[1]
      : callee[0] === "get"
        ? String(callee[2])
        : "";
  const isUrlPattern = /^(?:(?:re_)?path|url)$/.test(name) && args.length > 1 && typeof args[1] === "object";
  const declares = DECLARING_CALL.test(name) || COLUMN_CALL.test(name) || isUrlPattern;
  // A route's handler follows its path, and with `on` its method too.
  const routes = VERBS.has(name) || WIRING_CALLS.includes(name);
  const adds = routes && typeof args[name === "on" ? 2 : 1] === "object";
  const kept = args.map((arg, index): Argument => {
    if (Array.isArray(arg) && arg[0] === "spread") return ["spread", hide(arg[1])];
    if (Array.isArray(arg) && arg[0] === "keyword")
      return (declares || NAMING_KEY.test(arg[1])) && !arg[1].includes("default")
        ? arg
        : ["keyword", arg[1], hide(arg[2])];
    return declares || (adds && index < (name === "on" ? 2 : 1)) ? arg : hide(arg);
  });
  return ["call", hide(callee), kept, line];
}

/**
 * The value bound to a name. If the name says that it is a secret, no literal is left at any depth, but paths and
 * those that repeat the name: `ResetPassword = "reset-password"`.
 */
export function unlessSecret(name: string, value: Expr): Expr {
  if (!isSecretName(name)) return value;
  const keeps = (literal: string | number): boolean =>
    PLAIN_PATH.test(String(literal)) || letters(name).includes(letters(String(literal)));
  const hide = (each: Expr): Expr => {
    if (typeof each === "string" || typeof each === "number") return keeps(each) ? each : null;
    if (!Array.isArray(each)) return each;
    switch (each[0]) {
      case "get":
        return ["get", hide(each[1]), each[2]];
      case "call":
        return hideCall(each, hide);
      case "op":
        return ["op", each[1], hide(each[2]), hide(each[3])];
      case "cond":
        return ["cond", each[1], hide(each[2]), hide(each[3])];
      case "text":
        return isPath(each[1][0]) && keeps(String(each[1][0])) ? each : ["text", each[1].map(hide)];
      case "list":
        return [
          "list",
          each[1].map((item) =>
            Array.isArray(item) && item[0] === "spread" ? ["spread", hide(item[1])] : hide(item as Expr),
          ),
        ];
      case "object":
        return ["object", hideEntries(each[1], hide)];
      case "assign":
        return ["assign", each[1], hide(each[2])];
      case "fn":
        return each[1].body && !each[1].routing ? ["fn", { ...each[1], body: hideReturns(each[1].body, hide) }] : each;
      default:
        return each;
    }
  };
  return hide(value);
}
