// Lowers a JSON file that code imports, such as settings from which it takes a prefix.
import { parse } from "jsonc-parser";
import type { Expr, Program } from "../../../model/program.ts";

/** A switch in a file of settings is often turned elsewhere, so it is unknown. */
function lowerJson(value: unknown): Expr {
  if (typeof value === "string" || typeof value === "number") return value;
  if (typeof value !== "object" || value === null) return null;
  if (Array.isArray(value)) return ["list", value.map(lowerJson)];
  return ["object", Object.entries(value).map(([key, inner]) => [key, lowerJson(inner)])];
}

/** The program that exports a file's value. */
export function jsonProgram(text: string): Program {
  return [["do", ["assign", ["get", ["id", "module"], "exports"], lowerJson(parse(text))]]];
}
