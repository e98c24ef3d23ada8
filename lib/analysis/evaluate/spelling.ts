// What the way a call is written says, where the values in it are not known.

import type { Argument, Expr } from "../../model/program.ts";
import { VERBS } from "../../model/routing-names.ts";
import type { Machine } from "./machine.ts";
import { plain } from "./text.ts";
import { type Call, is, type Value } from "./values.ts";

const CLIENT =
  /axios|fetch|superagent|supertest|mock|mirage|^(?:ky|got|request|needle|msw|nock|pretender|httpx|requests)(?:[/.]|$)/;
const BASE_NAME = /(?:base_?(?:path|url|uri)|(?:relative|sub|context|root|mount)_?path|url_?(?:base|prefix))\)?$/i;
const SERVER_NAME = /^(?:\w*(?:App|Router)|app|router)$/;

/** The last name in an expression. For a call it is followed by the first argument in brackets, if that is a string. */
export function spellingOf(written: Argument | undefined): string {
  if (!Array.isArray(written)) return "";
  if (written[0] === "id") return written[1];
  if (written[0] === "get") return typeof written[2] === "string" ? written[2] : "";
  if (written[0] !== "call") return "";
  const [first] = written[2];
  return `${spellingOf(written[1])}(${typeof first === "string" ? first : ""})`;
}

/** Every name in a chain of members and calls, first to last. */
export function chainOf(written: Argument | undefined): string[] {
  if (!Array.isArray(written)) return [];
  if (written[0] === "call") return chainOf(written[1]);
  return [...(written[0] === "get" ? chainOf(written[1]) : []), spellingOf(written)];
}

/** The token in a decorator such as `@inject(token)`: null if it has none, and undefined if there is no such decorator. */
export function injectedToken(decorators: readonly Expr[]): Expr | undefined {
  const found = decorators.find((each) => /^(?:inject(?:All|Many)?|multiInject)\(/i.test(spellingOf(each)));
  if (!Array.isArray(found) || found[0] !== "call") return undefined;
  const token = (found[2][0] as Expr | undefined) ?? null;
  // A list of one token asks for everything that is bound to it.
  return /^inject\(/i.test(spellingOf(found)) ? token : ["list", [token]];
}

/** Whether it reads like `settings.basePath || "/"`, where the setting comes from outside the code and may be left out. */
export function isOptionalBase(
  [, operator, written, fallback]: Extract<Expr, ["op", ...unknown[]]>,
  left: Value,
): boolean {
  const isOutside = is("external", left) || (is("unknown", left) && left.env === undefined && !left.lost);
  const fallsToRoot = (operator === "||" || operator === "??") && (fallback === "" || fallback === "/");
  return fallsToRoot && isOutside && BASE_NAME.test(spellingOf(written));
}

/** Whether a call of something unknown reads like `x.get("/path", handler)`, or a function under `@x.get("/path")`. */
export function looksLikeRoute(machine: Machine, written: Expr, callee: Value, { args, site }: Call): boolean {
  if (!Array.isArray(written) || args.length === 0) return false;
  if (!is("unknown", callee) && !(is("external", callee) && !CLIENT.test(callee.package))) return false;
  const handler: Value = args.at(-1);
  if (written[0] === "call")
    return is("function", handler) && /^(?:get|post|put|patch|delete|route)\(\//.test(spellingOf(written));
  const [path] = args;
  if (written[0] !== "get" || !VERBS.has(spellingOf(written).toLowerCase()) || args.length < 2) return false;
  const owner = spellingOf(written[1]);
  const isServer = SERVER_NAME.test(owner) || machine.frameworkOf(owner, site.file) === owner;
  // A client sends plain data, and may be called back: `api.put("/pots", { glaze }, done)`.
  const [, second] = args;
  const sendsData =
    is("table", second) &&
    ![...second.fields.values()].some((field) => is("table", field) || is("list", field) || is("function", field));
  const handles = isServer || ((is("function", handler) || is("class", handler)) && !sendsData);
  return handles && typeof path === "string" && /^(?:\uE000?\/|\*)/.test(plain(path));
}
