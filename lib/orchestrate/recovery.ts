// The ErrorHandlingExpert: what it is told, and what the built-in one answers.
import { glimpse, named, plain } from "./display.ts";
import type { StepError } from "./journal.ts";
import type { Data } from "./schema.ts";

const MAX_SHOWN_MESSAGE = 8000;

const ADVICE: Readonly<Record<StepError["cause"], string>> = {
  reported: "The step itself reported the failure. Put right what its message names.",
  exit_status: "The program ended with an error. What it printed usually says why.",
  killed: "Something outside the run ended the program, or it crashed. SIGKILL often means that memory ran out.",
  not_started: 'Check the first item of "run". It is a name on PATH or a path from the root, and no shell reads it.',
  invalid_output:
    'A step prints one JSON object with "status", "data" and "error_message", and logs to standard error. For an ordinary command, set "output": "text".',
  output_limit: "Have the step write its result to a file and return the path.",
  timeout: 'The step and all that it started were ended. If it only needs longer, raise its "timeout".',
  protected_path:
    'If the change is meant, list the path in the step\'s "modifies". If not, put the earlier content back.',
};

/** The standard input of an error handler. */
export type FailureContext = StepError & { input: Data; run_id: string; resume_command: string };

/** The built-in handler: explains the cause, and gives the command that resumes. */
export function explainFailure({ step, cause, error_message, resume_command }: FailureContext): Data {
  return { step, cause, error_message, explanation: ADVICE[cause], resume_command };
}

/** What went wrong, on one line. */
export function describeError({ error_message }: StepError): string {
  const cut = error_message.length > MAX_SHOWN_MESSAGE ? "…" : "";
  const shown = error_message.slice(0, MAX_SHOWN_MESSAGE).trim();
  return plain(shown.replace(/\s*\n\s*/g, " | ")) + cut;
}

/** The message of a failed run: the step and the cause, what `on_failure` answered or why it failed, and how to go on. */
export function failureMessage(
  error: StepError,
  handlerError: StepError | undefined,
  handled: Data | undefined,
  resume: string,
): string {
  return [
    `The step ${named(error.step)} failed: ${describeError(error)}`,
    ...(handlerError ? [`The error handler (on_failure) failed too: ${describeError(handlerError)}`] : []),
    handled ? `The error handler (on_failure) answered: ${glimpse(handled)}` : ADVICE[error.cause],
    `To go on (add --plan FILE if you edit the plan): ${resume}`,
  ].join("\n");
}
