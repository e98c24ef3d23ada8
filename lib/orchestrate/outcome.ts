// Decides from how an expert's process ended whether it succeeded, and if not, why.
import type { Envelope } from "../base/envelope.ts";
import { causeOf, quote } from "../base/failure.ts";
import { checkNesting } from "../base/input/limits.ts";
import { parseJson, toEnvelope } from "../base/input/piped.ts";
import { conform, jsonObject } from "../base/input/schema.ts";
import type { StepError } from "./journal.ts";
import { type Data, DEFAULT_TIMEOUT_SECONDS, type Step } from "./schema.ts";

/** The most that an expert may print on standard output. */
export const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;

/** How much of the end of a stream an error handler is given. */
export const TAIL_SIZE = 8192;

const QUOTED_CHARS = 300;

/** How a process ended. */
export interface Exit {
  code: number | null;
  signal: string | null;
  stdout: string;
  /** The end of its standard error. */
  stderr: string;
  /** Why it was ended from outside. */
  stopped?: "timeout" | "output_limit" | "interrupted" | undefined;
  /** Why it never ran. */
  notStarted?: string;
}

/** An expert's result. */
export type Verdict =
  { status: "success"; data: Data } | { status: "failure"; error: StepError } | { status: "interrupted" };

/** A failure of a step. `exit` is absent if no process ran. */
export function stepError(step: string, cause: StepError["cause"], message: string, exit?: Exit): StepError {
  const { code = null, signal = null, stderr = "" } = exit ?? {};
  return { step, cause, error_message: message, exit_code: code, signal, stderr, data: null };
}

/** The envelope that was printed, or a sentence on why there is none. */
function readEnvelope(stdout: string): Envelope | string {
  if (stdout.trim() === "") return "It printed no envelope.";
  try {
    // Its data must still be readable from inside a journal or our own envelope.
    checkNesting(`[[[${stdout}`, "Its output");
    const value = conform(jsonObject, parseJson(stdout, "Its output"), "Its output");
    const envelope = toEnvelope(value, "Its output");
    // A result under another key would be lost, and the next step would run on nothing.
    if (envelope.status === "success" && !("data" in value)) throw new Error('The field "data" is missing.');
    return envelope;
  } catch (error) {
    return `It printed no valid envelope. ${causeOf(error)} It starts with ${quote(stdout.slice(0, QUOTED_CHARS))}.`;
  }
}

/** A sentence that quotes the end of a stream, or nothing if it was empty. */
function ending(stream: string, text: string): string {
  const end = text.trim().slice(-QUOTED_CHARS);
  return end === "" ? "" : ` Its ${stream} ends with ${quote(end)}.`;
}

/** Judges an expert. Success takes both exit status 0 and, unless its output is text, an envelope that says so. */
export function judge(step: Step, exit: Exit): Verdict {
  const fail = (cause: StepError["cause"], message: string, data: Data | null = null): Verdict => ({
    status: "failure",
    error: { ...stepError(step.name, cause, message, exit), data },
  });
  if (exit.stopped === "interrupted") return { status: "interrupted" };
  if (exit.notStarted) return fail("not_started", exit.notStarted);
  if (exit.stopped === "timeout") {
    return fail("timeout", `It timed out: its timeout is ${step.timeout ?? DEFAULT_TIMEOUT_SECONDS} s.`);
  }
  const text = step.output === "text";
  if (exit.stopped === "output_limit" || (text && JSON.stringify(exit.stdout).length > MAX_OUTPUT_BYTES)) {
    return fail("output_limit", `Its output passed the limit of ${MAX_OUTPUT_BYTES >> 20} MiB.`);
  }
  if (exit.signal) return fail("killed", `It was killed by ${exit.signal}.`);
  const exited = `It exited with status ${exit.code}.${ending("standard error", exit.stderr)}`;
  if (text) {
    if (exit.code === 0) return { status: "success", data: { stdout: exit.stdout } };
    return fail("exit_status", exited + ending("output", exit.stdout), { stdout: exit.stdout.slice(-TAIL_SIZE) });
  }
  const envelope = readEnvelope(exit.stdout);
  if (typeof envelope === "string") {
    return exit.code === 0 ? fail("invalid_output", envelope) : fail("exit_status", exited);
  }
  const { status, data, error_message } = envelope;
  if (status === "failure") return fail("reported", error_message || "It reported a failure with no message.", data);
  return exit.code === 0 ? { status, data } : fail("exit_status", `${exited} Its envelope claims success.`, data);
}
