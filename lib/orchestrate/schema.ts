// What a plan may hold. The published JSON Schema is generated from this.
import * as v from "valibot";
import { jsonObject } from "../base/input/schema.ts";

/** The commands that a step can name as its `script`. */
const SCRIPTS = [
  "hash",
  "validate",
  "patch",
  "render",
  "map",
  "query",
  "check",
  "diff",
  "install",
  "orchestrate",
] as const;

/** How long an expert may run when its plan does not say. */
export const DEFAULT_TIMEOUT_SECONDS = 3600;

const MAX_TIMEOUT_SECONDS = 7 * 24 * 3600;
const MAX_STEPS = 1000;
const MAX_PATH_LENGTH = 4096;

const optional = <Schema extends v.GenericSchema>(schema: Schema, description: string) =>
  v.optional(v.pipe(schema, v.description(description)));

// biome-ignore lint/suspicious/noControlCharactersInRegex: the system cannot pass NUL to a program
const argument = v.pipe(v.string("expected text in quotes"), v.regex(/^[^\u0000]*$/, "it holds a NUL character"));
const name = v.pipe(v.string(), v.nonEmpty("it is empty"), v.maxLength(200, "it is longer than 200 characters"));
const path = v.pipe(argument, v.nonEmpty("it is empty"), v.maxLength(MAX_PATH_LENGTH, "it is too long for a path"));

const expertFields = {
  description: optional(v.string(), "What this is for. It is only shown."),
  script: optional(
    v.picklist(SCRIPTS, `expected one of ${SCRIPTS.join(", ")}`),
    "One of freshmap's commands. Give this or `run`.",
  ),
  args: optional(v.array(argument, "expected a list of arguments"), "The arguments of `script`."),
  run: optional(
    v.pipe(
      v.array(argument, 'expected a list of arguments, such as ["sh", "-c", "make test"]'),
      v.minLength(1, "it names no program"),
    ),
    "A program and its arguments, started in the project's root with no shell. Give this or `script`.",
  ),
  output: optional(
    v.picklist(["envelope", "text"], 'expected "envelope" or "text"'),
    "With `text`, exit status 0 is success and the data is {stdout}. The default is `envelope`.",
  ),
  modifies: optional(
    v.array(path, "expected a list of paths"),
    "The files, folders or globs that it changes, relative to the project's root.",
  ),
  timeout: optional(
    v.pipe(
      v.number("expected a number of seconds"),
      v.gtValue(0, "expected more than 0 seconds"),
      v.maxValue(MAX_TIMEOUT_SECONDS, `expected at most ${MAX_TIMEOUT_SECONDS} seconds`),
    ),
    `Seconds until it is ended and has failed. The default is ${DEFAULT_TIMEOUT_SECONDS}.`,
  ),
  requires_special_approval: optional(
    v.boolean(),
    "`true` asks for double approval. `false` does not clear the flag of a step that changes a protected path.",
  ),
};

const expertSchema = v.strictObject(expertFields);
const stepSchema = v.strictObject({ name: v.pipe(name, v.description("Unique in the plan.")), ...expertFields });

/** The shape of a plan. `checkPlan` adds the rules that cross fields. */
export const planSchema = v.strictObject({
  $schema: v.optional(v.string()),
  name: v.optional(name),
  description: expertFields.description,
  input: optional(jsonObject, "What the first step gets on standard input. The default is {}."),
  steps: v.pipe(
    v.array(stepSchema),
    v.minLength(1, "it holds no step"),
    v.maxLength(MAX_STEPS, `it holds more than ${MAX_STEPS} steps`),
    v.description("Run in order. Each gets the data of the one before on standard input."),
  ),
  on_failure: optional(expertSchema, "Replaces the built-in error handler."),
});

/** A program that reads JSON and prints the envelope: a step, the error handler or the planner. */
export type Expert = v.InferOutput<typeof expertSchema>;

/** An expert with a name. */
export type Step = v.InferOutput<typeof stepSchema>;

/** A checked plan. */
export type Plan = v.InferOutput<typeof planSchema>;

/** What one expert hands the next. */
export type Data = Record<string, unknown>;
