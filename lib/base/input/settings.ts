// The project's optional freshmap.json. It is data only: nothing in it can run code, and the one file that it can
// have written is a document in the project.
import * as v from "valibot";
import { parseJsonc } from "./json.ts";
import { conform, jsonObject } from "./schema.ts";

const texts = v.array(v.pipe(v.string(), v.nonEmpty()));

const schema = v.strictObject({
  $schema: v.optional(v.string()),
  exclude: v.optional(texts),
  strict_names: v.optional(v.boolean()),
  max_parse_bytes: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(16 * 1024 * 1024))),
  output: v.optional(v.pipe(v.string(), v.regex(/[^/]\.(?:md|mdc|mdx|markdown|txt)$/i, "expected a Markdown file"))),
  template: v.optional(v.pipe(v.string(), v.nonEmpty())),
  lang: v.optional(v.picklist(["en", "ko"])),
  protected_paths: v.optional(texts),
  guards: v.optional(texts),
  approve_on_terminal_only: v.optional(v.boolean()),
  hook_leads: v.optional(v.boolean()),
  hook_check: v.optional(v.boolean()),
  hook_notice: v.optional(v.boolean()),
});

/** What freshmap.json may hold. */
export type Settings = v.InferOutput<typeof schema>;

/** Reads the text of freshmap.json. */
export function parseSettings(text: string): Settings {
  if (text.trim() === "") return {};
  const label = "freshmap.json";
  return conform(schema, conform(jsonObject, parseJsonc(text, label), label), label);
}
