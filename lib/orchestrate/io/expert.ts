// Calls one expert, with the protected files compared before and after.
import { causeOf } from "../../base/failure.ts";
import { hasOwnStateDir, type Project } from "../../base/io/project.ts";
import { selfCommand } from "../../base/io/runtime.ts";
import { listChanges, named } from "../display.ts";
import { judge, stepError, type Verdict } from "../outcome.ts";
import { type Change, contains } from "../protection.ts";
import { type Data, DEFAULT_TIMEOUT_SECONDS, type Step } from "../schema.ts";
import { type Checkpoint, undeclaredChanges } from "./changes.ts";
import type { RunContext } from "./context.ts";
import { runProcess } from "./process.ts";
import { claimsOfStep, shownClaims, zonesIn } from "./review.ts";

/** One call of an expert. */
export interface Call extends Checkpoint {
  step: Step;
  input: Data;
  signal: AbortSignal;
}

function argumentsOf({ script, args = [], run }: Step, { lang }: Project): readonly string[] {
  if (run) return run;
  const ownLang = args.some((arg) => /^--lang(?:=|$)/.test(arg));
  return [...selfCommand("scripts/freshmap"), `${script}`, ...(ownLang ? [] : ["--lang", lang]), ...args];
}

/** An earlier step may have made a link, or handed on a state folder, that the review could not foresee. */
async function unapprovedReach(context: RunContext, { step, input, claims, before }: Call): Promise<string[]> {
  const now = await claimsOfStep(context, zonesIn(context, before), step, input);
  const unapproved = now.filter(({ base }) => !claims.some((claim) => contains(claim.base, base)));
  return shownClaims(context.project.root, unapproved);
}

/** Runs an expert and judges it. `settled` is false if it left a protected file changed that it did not declare. */
export async function callExpert(context: RunContext, call: Call): Promise<{ verdict: Verdict; settled: boolean }> {
  const { project } = context;
  const { step } = call;
  const reach = await unapprovedReach(context, call);
  if (reach.length > 0) {
    const message = `It was not started: it would now write to ${reach.map(named).join(", ")}, which is protected and was not approved.`;
    return { verdict: { status: "failure", error: stepError(step.name, "protected_path", message) }, settled: true };
  }
  const exit = await runProcess({
    command: argumentsOf(step, project),
    cwd: project.root,
    env: {
      FRESHMAP_RUN_ID: call.runId,
      FRESHMAP_STEP: step.name.replaceAll("\0", ""),
      FRESHMAP_STATE_DIR: hasOwnStateDir(project) ? project.stateDir : "",
    },
    input: `${JSON.stringify(call.input)}\n`,
    timeoutSeconds: step.timeout ?? DEFAULT_TIMEOUT_SECONDS,
    signal: call.signal,
  });
  const verdict = judge(step, exit);
  let changes: Change[] = [];
  let message: string;
  try {
    changes = await undeclaredChanges(context, call);
    if (changes.length === 0) return { verdict, settled: true };
    message = `It changed protected files that it did not declare: ${listChanges(changes)}.`;
  } catch (error) {
    message = `The protected files could not be checked after it. ${causeOf(error)}`;
  }
  if (verdict.status === "failure") message += ` Besides: ${verdict.error.error_message}`;
  const error = { ...stepError(step.name, "protected_path", message, exit), data: { changes } };
  return { verdict: { status: "failure", error }, settled: false };
}
