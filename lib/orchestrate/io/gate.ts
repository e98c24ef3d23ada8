// Lets a flagged plan through only after two explicit acts of approval.

import { Failure } from "../../base/failure.ts";
import { log } from "../../base/io/log.ts";
import { type Approval, approvalProblem, questions } from "../approval.ts";
import { plain } from "../display.ts";
import { type Report, stepTable } from "../report.ts";
import type { RunContext } from "./context.ts";

/** Returns if the reported run may start. `again` is the command that would start it, without the approval. */
export async function passGate(context: RunContext, report: Report, given: Approval, again: string): Promise<void> {
  const { terminal, signal, project } = context;
  const { warning, plan_digest } = report;
  // An approval of another plan is refused even if this one needs none: the edit may be what removed the flag.
  if (warning === null && (given.approve ?? plan_digest) === plan_digest) return;
  if (warning !== null) await log("log", warning);
  const details = { ...report, next_command: again };
  const terminalOnly = warning !== null && project.settings.approve_on_terminal_only === true;
  if (terminal && (terminalOnly || (given.approve === undefined && given.confirm === undefined))) {
    await log("log", `\n${stepTable(report).join("\n")}\n`);
    for (const [prompt, accepts] of questions(project.lang)) {
      const answer = await terminal.ask(prompt, signal);
      if (signal.aborted) throw new Failure("interrupted", "Interrupted before approval. Nothing was run.", details);
      if (!accepts(answer ?? "")) throw new Failure("approval_required", "Not approved. Nothing was run.", details);
    }
    return;
  }
  const problem = terminalOnly
    ? "This project takes approval only at a terminal."
    : approvalProblem(given, plan_digest);
  if (problem === undefined) return;
  // An agent pastes what it is shown, so the message never has the command that would pass.
  const message = `${problem} Nothing was run. A person must read the plan and its warning, and approve it by running this at a terminal:\n${plain(again)}`;
  throw new Failure("approval_required", message, details);
}
