// What the way a call is written says, where the values in it are not known.
import { VERBS } from "../../extract/frameworks.ts";
import type { Argument, Expr } from "../../extract/program.ts";
import { plain } from "./text.ts";
import { type Call, is, type Value } from "./values.ts";

/** The last name in an expression. For a call it is followed by the first argument in brackets, if that is a string. */
export function spellingOf(written: Argument | undefined): string {
  if (!Array.isArray(written)) return "";
  if (written[0] === "id") return written[1];
  if (written[0] === "get") return typeof written[2] === "string" ? written[2] : "";
  if (written[0] !== "call") return "";
  const [first] = written[2];
  return `${spellingOf(written[1])}(${typeof first === "string" ? first : ""})`;
}

/** Whether a call reads like `x.get("/path", handler)`, or like a function under `@x.get("/path")`. */
export function looksLikeRoute(callee: Expr, { args }: Call): boolean {
  const handler: Value = args.at(-1);
  if (!Array.isArray(callee) || !is("function", handler)) return false;
  if (callee[0] === "call") return /^(?:get|post|put|patch|delete|route)\(\//.test(spellingOf(callee));
  const [path] = args;
  return (
    callee[0] === "get" && VERBS.has(spellingOf(callee)) && typeof path === "string" && plain(path).startsWith("/")
  );
}
