// JSON that people write (comments and trailing commas allowed), with errors that name the line.
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { Failure } from "../failure.ts";
import { checkNesting } from "./limits.ts";

/** Parses the text, or fails with `bad_input`. `label` names its source in the message. */
export function parseJsonc(text: string, label: string): unknown {
  if (text.includes("\0")) throw new Failure("bad_input", `${label} is not UTF-8 text (UTF-16?). Save it as UTF-8.`);
  checkNesting(text, label);
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (!error) return value;
  const line = text.slice(0, error.offset).split("\n").length;
  const problem = printParseErrorCode(error.error)
    .replace(/(?<=[a-z])[A-Z]/g, " $&")
    .toLowerCase();
  throw new Failure("bad_input", `${label} is not valid JSON: ${problem} on line ${line}.`, { line });
}
