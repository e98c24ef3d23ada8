// The library: each command's operation, and the pure functions behind them. An operation throws a `Failure`.

export { subtract } from "../lib/diff/subtract.ts";
export { type Envelope, failureEnvelope, successEnvelope } from "../lib/envelope.ts";
export { extract } from "../lib/extract/extract.ts";
export type { Facts } from "../lib/extract/facts.ts";
export { Failure } from "../lib/failure.ts";
export { isSecret } from "../lib/files/secrets.ts";
export { formatChecksums, parseChecksums } from "../lib/integrity/checksum-list.ts";
export { mentionedFiles } from "../lib/integrity/mentions.ts";
export { provesUnchanged, type Stamp, stampOf } from "../lib/integrity/stamp.ts";
export { verdictOn } from "../lib/integrity/verdict.ts";
export { linkFacts } from "../lib/link/link-facts.ts";
export type * from "../lib/map/project-map.ts";
export { planDigest } from "../lib/plan/identity.ts";
export { advance, newRun, nextStep } from "../lib/plan/machine.ts";
export { parsePlan } from "../lib/plan/read.ts";
export { answer } from "../lib/query/answer.ts";
export { type DocumentOptions, renderDocument } from "../lib/render/document.ts";
export { type DiffData, type DiffOptions, diff } from "./diff.ts";
export { type HashData, type HashOptions, hash } from "./hash.ts";
export { type MapData, type MapOptions, map } from "./map.ts";
export { type OrchestrateData, type OrchestrateOptions, orchestrate, type Plan, type Step } from "./orchestrate.ts";
export { type PatchData, type PatchOptions, patch } from "./patch.ts";
export { type QueryData, type QueryOptions, query } from "./query.ts";
export { type RenderData, type RenderOptions, render } from "./render.ts";
export {
  type CatchUpData,
  type ConversationOptions,
  catchUp,
  record,
  type ValidateData,
  type ValidateOptions,
  validate,
} from "./validate.ts";
