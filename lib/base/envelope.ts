// The one-line JSON wrapper that every command prints and reads.
import { causeOf, Failure } from "./failure.ts";

/** What a command prints on standard output. */
export interface Envelope<Data extends object = Record<string, unknown>> {
  status: "success" | "failure";
  data: Data;
  error_message: string | null;
}

/** A failure envelope read from standard input, to be passed on as it came. */
export class UpstreamFailure extends Error {
  readonly envelope: Envelope;

  constructor(envelope: Envelope) {
    super(envelope.error_message ?? "The command before this one failed.");
    this.envelope = envelope;
  }
}

/** Wraps a result. */
export function successEnvelope<Data extends object>(data: Data): Envelope<Data> {
  return { status: "success", data, error_message: null };
}

/** Wraps anything thrown. What was not foreseen gets the code `internal`, and never a stack trace. */
export function failureEnvelope(error: unknown): Envelope {
  if (error instanceof UpstreamFailure) return error.envelope;
  const failure = error instanceof Failure ? error : new Failure("internal", `Unexpected error: ${causeOf(error)}`);
  return { status: "failure", data: { code: failure.code, ...failure.details }, error_message: failure.message };
}
