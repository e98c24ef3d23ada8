// `orchestrate`: runs a plan of experts in order, with failure handling, interruption and double approval.
import { INSTALL_PATHS } from "../lib/agents/install/report.ts";
import { defineCommand, type Main } from "../lib/base/io/command.ts";
import { ORCHESTRATE_FLAGS, readArguments } from "../lib/orchestrate/io/arguments.ts";
import { abortOnSignals, type OrchestrateOptions, openContext } from "../lib/orchestrate/io/context.ts";
import { cancelRun, runStatus } from "../lib/orchestrate/io/inspect.ts";
import { planRun, resumeRun, startRun } from "../lib/orchestrate/io/start.ts";
import { type Report, summarize } from "../lib/orchestrate/report.ts";

export type { Plan, Step } from "../lib/orchestrate/schema.ts";
export type { OrchestrateOptions };

/** The result of `orchestrate`. */
export type OrchestrateData = Report;

/**
 * Plans, runs, reports, cancels or resumes. A run that fails, is interrupted or lacks approval throws a `Failure`
 * with the code `step_failed`, `interrupted` or `approval_required`, and this same data as its `details`.
 */
export async function orchestrate(options: OrchestrateOptions): Promise<OrchestrateData> {
  const context = await openContext(options, INSTALL_PATHS);
  const { action, run } = options;
  try {
    switch (action) {
      case "plan":
        return await planRun(context, options, run);
      case "run":
        return await startRun(context, options);
      case "resume":
        return await resumeRun(context, options, run ?? "");
      case "status":
        return await runStatus(context, run);
      case "cancel":
        return await cancelRun(context, run ?? "");
    }
  } finally {
    context.terminal?.close();
  }
}

/** The command. */
export const main: Main = defineCommand({
  name: "orchestrate",
  description: "Runs a plan's steps in order. A plan that changes protected files needs double approval.",
  usage: [
    "plan (FILE | --goal TEXT --planner COMMAND | RUN --planner COMMAND)",
    "run (FILE | --goal TEXT --planner COMMAND) [--approve DIGEST --confirm PHRASE]",
    "status [RUN]",
    "cancel RUN",
    "resume RUN [--plan EDITED | --planner COMMAND] [--from STEP]",
  ],
  examples: [
    "freshmap orchestrate run nightly.json",
    "git diff --name-only --diff-filter=d | freshmap orchestrate run dispatch.json --input -",
    'freshmap orchestrate plan --goal "refresh the map" --planner ./planner.py',
  ],
  flags: ORCHESTRATE_FLAGS,
  async run(invocation) {
    const options = readArguments(invocation);
    const data = await orchestrate({ ...options, signal: abortOnSignals(), interactive: true });
    const raw = invocation.flags.raw ? `${JSON.stringify(data.plan, null, 2)}\n` : undefined;
    return { data, raw, summary: () => summarize(data, options.action !== "run" && options.action !== "resume") };
  },
});

if (import.meta.main) process.exit(await main(process.argv.slice(2)));
