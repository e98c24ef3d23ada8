// The common part of reading a project's TOML files.
import { parse, TomlError } from "smol-toml";
import { type Facts, gapFacts } from "../../model/facts.ts";

/** What `read` finds in the document. Broken TOML is a gap. */
export function tomlFacts(text: string, read: (document: Record<string, unknown>) => Facts): Facts {
  try {
    return read(parse(text, { integersAsBigInt: "asNeeded" }));
  } catch (error) {
    if (error instanceof TomlError) return gapFacts("not parsed: it is not valid TOML", error.line);
    throw error;
  }
}
