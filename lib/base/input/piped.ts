// What one command hands the next: an envelope, its bare data, or a plain list of paths.
import * as v from "valibot";
import { type Envelope, UpstreamFailure } from "../envelope.ts";
import { Failure } from "../failure.ts";
import { checkNesting } from "./limits.ts";
import { parsePathList } from "./path-list.ts";
import { conform, jsonObject } from "./schema.ts";

const envelopeSchema = v.object({
  status: v.picklist(["success", "failure"]),
  data: v.nullish(jsonObject, () => ({})),
  error_message: v.nullish(v.string(), null),
});

const path = v.pipe(v.string(), v.nonEmpty());
const file = v.union([path, v.object({ path })], "expected a path, or an object with a path");
const paths = v.pipe(
  v.array(file),
  v.transform((files) => files.map((each) => (typeof each === "string" ? each : each.path))),
);

const dataSchema = v.object({
  root: v.optional(path),
  state_dir: v.optional(path),
  scope: v.optional(v.picklist(["all", "listed"])),
  exclude: v.optional(v.array(path)),
  files: v.optional(paths),
  changed_files: v.optional(paths),
  deleted_files: v.optional(paths),
  // What an update found, which only `query impact` reads. Other commands use these names for other things.
  added: v.fallback(v.optional(paths), undefined),
  changed: v.fallback(v.optional(paths), undefined),
  removed: v.fallback(v.optional(paths), undefined),
  // Only passed on, so another program's field of this name is no error.
  skipped: v.fallback(v.optional(v.array(v.object({ path, reason: v.string() }))), undefined),
});

/** The fields of piped data that commands act on. Hashes in it are never trusted, so `files` keeps only paths. */
export type Piped = v.InferOutput<typeof dataSchema>;

/** Parses JSON that a program wrote. */
export function parseJson(text: string, label: string): unknown {
  checkNesting(text, label);
  try {
    return JSON.parse(text);
  } catch {
    const problem = text.includes("\0") ? "not UTF-8 JSON (UTF-16?)" : "not one complete JSON value";
    throw new Failure("bad_input", `${label} is ${problem}.`);
  }
}

/** Validates a parsed value as an envelope. */
export function toEnvelope(value: unknown, label: string): Envelope {
  return conform(envelopeSchema, conform(jsonObject, value, label), label);
}

/** The data of a value that is an envelope or bare data. A failure envelope is thrown, to be passed on. */
export function pipedData(value: unknown, label: string): Record<string, unknown> {
  const data = conform(jsonObject, value, label);
  // Bare data may have one field with such a name. Two make an envelope, even if the third is missing.
  const wrapped = ["status", "data", "error_message"].filter((key) => key in data).length >= 2;
  if (!wrapped && data.status !== "failure") return data;
  const envelope = toEnvelope(data, label);
  if (envelope.status === "failure") throw new UpstreamFailure(envelope);
  return envelope.data;
}

/** How standard input may be read. */
export interface PipedOptions {
  /** A plain list of paths is taken too. */
  list: boolean;
  /** That list is NUL-separated. */
  nul: boolean;
}

/** Reads the text of standard input. A failure envelope is thrown, to be passed on. */
export function parsePiped(text: string, options: PipedOptions): Piped {
  const label = "Standard input";
  if (!/^\s*\{\s*(?:["}]|$)/.test(text)) {
    if (options.list) return { scope: "listed", files: parsePathList(text, options.nul) };
    throw new Failure("bad_input", `${label} is not a JSON object in UTF-8. For a list of paths, add the operand "-".`);
  }
  return conform(dataSchema, pipedData(parseJson(text, label), label), label);
}
