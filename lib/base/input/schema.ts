// Validates external data with a schema, once, where it enters.
import * as v from "valibot";
import { Failure, quote } from "../failure.ts";

function fieldOf(issue: v.BaseIssue<unknown>): string {
  const keys = (issue.path ?? []).map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  return keys.join("").replace(/^\./, "");
}

function problemOf(issue: v.BaseIssue<unknown>): string {
  if (issue.expected === "never") return "is not a known field";
  if (issue.kind === "schema" && issue.received === "undefined") return "is missing";
  return `is wrong (${issue.message.slice(0, 300)})`;
}

/** The value as the schema types it, or a `bad_input` failure that names the field. */
export function conform<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  label: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = fieldOf(issue);
  const subject = field === "" ? label : `${label}: the field ${quote(field)}`;
  throw new Failure("bad_input", `${subject} ${problemOf(issue)}.`, field === "" ? {} : { field });
}

/** A JSON object with any keys, left as it is. */
export const jsonObject = v.custom<Record<string, unknown>>(
  (value) => typeof value === "object" && value !== null && !Array.isArray(value),
  "expected an object",
);
