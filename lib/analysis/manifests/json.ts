// The common part of reading a project's JSON files.
import { Failure } from "../../base/failure.ts";
import { parseJsonc } from "../../base/input/json.ts";
import { type Facts, gapFacts } from "../../model/facts.ts";
import { tableOf } from "./data-shapes.ts";

/** The facts that `read` finds in a JSON object, or a gap if the text is not one. */
export function jsonFacts(text: string, read: (table: Record<string, unknown>, whole: unknown) => Facts): Facts {
  try {
    const whole = text.trim() === "" ? {} : parseJsonc(text, "it");
    return read(tableOf(whole), whole);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const { line } = error.details as { line?: number };
    return gapFacts(`not parsed: ${error.message.replace(/(?: on line \d+)?\.$/, "")}`, line);
  }
}
