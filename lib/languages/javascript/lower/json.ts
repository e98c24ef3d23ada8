// Lowers a JSON file that code imports, such as settings from which it takes a prefix.
import { parse } from "jsonc-parser";
import type { Program } from "../../../model/program.ts";

/** The program that exports a file's value. */
export function jsonProgram(text: string): Program {
  return [["do", ["assign", ["get", ["id", "module"], "exports"], ["data", JSON.stringify(parse(text) ?? null)]]]];
}
