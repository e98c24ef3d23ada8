// The library's operations: those of the commands, with their options checked as a command line is.

import { clearTimeout, setTimeout } from "node:timers";
import { checkOptions, type OptionType, type OptionTypes } from "../lib/base/input/options.ts";
import { ALGORITHMS } from "../lib/base/io/digest.ts";
import { forgetOpened } from "../lib/patch/io/front-file.ts";
import { KIND_FLAGS, KIND_NAMES } from "../lib/query/answer.ts";
import { IMPACT_FLAGS } from "../lib/query/impact/lines.ts";
import * as checkScript from "./check.ts";
import * as diffScript from "./diff.ts";
import * as hashScript from "./hash.ts";
import * as mapScript from "./map.ts";
import * as orchestrateScript from "./orchestrate.ts";
import * as patchScript from "./patch.ts";
import * as queryScript from "./query.ts";
import * as renderScript from "./render.ts";
import * as validateScript from "./validate.ts";

/** Options that only freshmap's own code gives. */
type Internal = "canWait" | "sourceArgs";

/** How long a large project's decoded cache waits for the next call. */
const KEPT_MS = 30_000;
let forgetting: ReturnType<typeof setTimeout> | undefined;

function checked<Args extends [options?: object], Result>(
  name: string,
  operation: (...args: Args) => Promise<Result>,
  types: OptionTypes<Omit<NonNullable<Args[0]>, Internal>>,
): (...args: Args) => Promise<Result> {
  return async (...args) => {
    if (args[0] !== undefined) checkOptions(name, args[0], types);
    try {
      // The result may share rows with that cache, and the caller may change it.
      return structuredClone(await operation(...args));
    } finally {
      clearTimeout(forgetting);
      forgetting = setTimeout(forgetOpened, KEPT_MS).unref();
    }
  };
}

const PROJECT = { root: "string", stateDir: "string", lang: ["en", "ko"], exclude: "list", settings: "any" } as const;
const LISTED = { paths: "list", changedFiles: "list", deletedFiles: "list" } as const;
const CACHE = {
  ...PROJECT,
  ...LISTED,
  strictNames: "boolean",
  expectVersion: "integer",
  lockTimeout: "number",
} as const;
const REPORT = { report: "string", strictReport: "boolean", keepBaseline: "boolean" } as const;
const SESSION = { ...PROJECT, session: "string", check: "boolean", quiet: "boolean", lockTimeout: "number" } as const;
const IMPACT = { only: IMPACT_FLAGS.only.choices, certain: "boolean", limit: "integer" } as const;
const OUTPUT = {
  output: "string",
  force: "boolean",
  budget: "integer",
  sections: "list",
  template: "string",
  links: "string",
  raw: "boolean",
} as const;
const KINDS = Object.fromEntries(
  Object.entries(KIND_FLAGS).map(([name, { type, choices }]): [string, OptionType] => [
    name,
    (type !== "list" && choices) || type,
  ]),
) as OptionTypes<queryScript.QueryOptions>;

/** Lists and hashes files. */
export const hash = checked("hash", hashScript.hash, { ...PROJECT, paths: "list", algo: ALGORITHMS });

/** Verifies files against a session's content cache. */
export const validate = checked("validate", validateScript.validate, {
  ...SESSION,
  ...({ paths: "list", input: "any", query: "string", search: "string", budget: "integer", forget: "list" } as const),
  ...({ content: "boolean", diff: "boolean", wordDiff: "boolean", paranoid: "boolean", reset: "boolean" } as const),
});

/** Records files as a reader now knows them. */
export const record = checked("record", validateScript.record, { ...SESSION, paths: "list", newOnly: "boolean" });

/** Reports what has changed among the files that a session has read. */
export const catchUp = checked("catchUp", validateScript.catchUp, SESSION);

/** Updates the map's cache. */
export const patch = checked("patch", patchScript.patch, {
  ...CACHE,
  ...REPORT,
  scope: ["all", "listed"],
  rollback: "boolean",
});

/** Renders the map's cache. */
export const render = checked("render", renderScript.render, {
  ...PROJECT,
  ...OUTPUT,
  format: renderScript.FORMATS,
  lockTimeout: "number",
});

/** Writes or checks the Markdown map. */
export const map = checked("map", mapScript.map, {
  ...CACHE,
  ...OUTPUT,
  ...REPORT,
  ...({ incremental: "boolean", check: "boolean", quiet: "boolean" } as const),
});

/** Answers one question from the project as it is now. */
export const query = checked("query", queryScript.query, {
  ...KINDS,
  ...CACHE,
  ...({ kind: KIND_NAMES, text: "string", limit: "integer", targets: "list", files: "list", raw: "boolean" } as const),
});

/** Compares the map with that of a commit. */
export const diff = checked("diff", diffScript.diff, {
  ...CACHE,
  ...IMPACT,
  ref: "string",
  mergeBase: "boolean",
  impact: "boolean",
});

/** Judges a change. */
export const check = checked("check", checkScript.check, {
  ...CACHE,
  ...IMPACT,
  ...({ ref: "string", mergeBase: "boolean", staged: "boolean", with: "string", all: "boolean" } as const),
  ...({ before: "any", failOn: "list", tests: "boolean" } as const),
});

/** Plans, runs, reports, cancels or resumes a run. */
export const orchestrate = checked("orchestrate", orchestrateScript.orchestrate, {
  ...PROJECT,
  action: ["plan", "run", "status", "cancel", "resume"],
  ...({ run: "string", plan: "any", input: "any", planner: "string", goal: "string", from: "string" } as const),
  ...({ approve: "string", confirm: "string", signal: "any", interactive: "boolean" } as const),
});
