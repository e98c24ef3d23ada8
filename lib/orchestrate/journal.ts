// A run as it is stored. A journal may come from anywhere, so it holds no approval, flag, process id or path to write.
import * as v from "valibot";
import { causeOf, Failure, quote } from "../base/failure.ts";
import { parseJson } from "../base/input/piped.ts";
import { conform, jsonObject } from "../base/input/schema.ts";
import { checkPlan } from "./read.ts";
import type { Plan } from "./schema.ts";

/** The version of the journal's layout. */
export const JOURNAL_FORMAT = 1;

const address = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/, "expected a SHA-256 in hex"));

const claimSchema = v.object({ base: v.string(), glob: v.pipe(v.string(), v.maxLength(4096)) });

/** The shape of a stored snapshot of the protected files. */
export const protectedFilesSchema = v.array(
  v.object({ path: v.string(), places: v.array(v.string()), kind: v.string(), content: v.optional(v.string()) }),
);

const recordSchema = v.object({
  name: v.string(),
  status: v.picklist(["pending", "running", "success", "failure", "interrupted", "unknown"]),
  duration_ms: v.optional(v.number()),
  /** The files that its last run changed outside its `modifies`. */
  undeclared: v.optional(v.array(v.string())),
  /** The result of its last success, which is reused as long as the step's key is the same. */
  done: v.optional(v.object({ key: address, output: address })),
});

const errorSchema = v.object({
  step: v.string(),
  cause: v.picklist([
    "reported",
    "exit_status",
    "killed",
    "not_started",
    "invalid_output",
    "output_limit",
    "timeout",
    "protected_path",
  ]),
  error_message: v.string(),
  exit_code: v.nullable(v.number()),
  signal: v.nullable(v.string()),
  stderr: v.string(),
  data: v.nullable(jsonObject),
});

const journalSchema = v.object({
  format: v.literal(JOURNAL_FORMAT),
  run_id: v.string(),
  root: v.string(),
  state: v.picklist(["ORCHESTRATION_PLANNING", "ORCHESTRATION_EXECUTION", "FAILED", "COMPLETED"]),
  goal: v.optional(v.string()),
  plan: jsonObject,
  steps: v.array(recordSchema),
  error: v.optional(errorSchema),
  recovery: v.optional(jsonObject),
  recovery_error: v.optional(errorSchema),
  interruption: v.optional(v.string()),
  /** The protected files before an expert started, kept until it is known to have changed only what it declared. */
  baseline: v.optional(
    v.object({ step: v.string(), snapshot: address, claims: v.array(claimSchema), time: v.optional(v.number()) }),
  ),
  /** For other runs: when each step that declared a change ended, the protected `paths` that it changed, and their files then. */
  applied: v.optional(
    v.array(
      v.object({
        time: v.number(),
        modifies: v.array(v.string()),
        paths: v.array(v.string()),
        snapshot: v.optional(address),
      }),
    ),
  ),
});

/** What became of one step. */
export type StepRecord = v.InferOutput<typeof recordSchema>;

/** Why an expert failed. `stderr` is the end of its standard error, and `data` that of its envelope. */
export type StepError = v.InferOutput<typeof errorSchema>;

/** A run of a plan. It has one record for each step, in the same order. */
export type Run = Omit<v.InferOutput<typeof journalSchema>, "plan"> & { plan: Plan };

/** Whether the text is the id of a run, and so a safe name for a folder. */
export function isRunId(text: string): boolean {
  return /^\d{8}-\d{6}-\d{3}[0-9a-f]{4}$/.test(text);
}

/** An id from a time and four random hex digits. Ids sort by age. */
export function runId(time: Date, random: string): string {
  return `${time.toISOString().replace(/[-:Z]/g, "").replace(/[T.]/g, "-")}${random}`;
}

/** The failure for stored state that cannot be used. */
export function damaged(id: string, problem: string): Failure {
  const advice = 'Nothing was changed. Start the plan again with "freshmap orchestrate run".';
  return new Failure("bad_input", `The journal of the run ${id} is damaged. ${problem} ${advice}`, { run_id: id });
}

/** Reads the journal of the run `id`. Fails with `newer_format` if a later release wrote it. */
export function parseJournal(text: string, id: string): Run {
  let format: unknown;
  try {
    const value = conform(jsonObject, parseJson(text, "It"), "It");
    format = value.format;
    const journal = conform(journalSchema, value, "Its content");
    const plan = checkPlan(journal.plan, "Its plan");
    if (journal.run_id !== id) throw new Error(`It is that of ${quote(journal.run_id)}.`);
    const { steps } = journal;
    if (steps.length !== plan.steps.length || steps.some(({ name }, index) => name !== plan.steps[index]?.name)) {
      throw new Error("Its steps are not those of its plan.");
    }
    if (steps.some(({ status, done }) => (status === "success" ? !done : journal.state === "COMPLETED"))) {
      throw new Error("It lacks the result of a finished step.");
    }
    return { ...journal, plan };
  } catch (error) {
    if (typeof format !== "number" || format <= JOURNAL_FORMAT) throw damaged(id, causeOf(error));
    const message = `The journal of the run ${id} has format ${format}, and this freshmap reads ${JOURNAL_FORMAT}. It was left as it is. Upgrade freshmap.`;
    throw new Failure("newer_format", message, { run_id: id });
  }
}
