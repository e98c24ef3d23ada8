// The library: each command's operation, and the pure functions behind them. An operation throws a `Failure`.

export { extract } from "../lib/analysis/link/extract.ts";
export { linkFacts } from "../lib/analysis/link/link-facts.ts";
export { type Envelope, failureEnvelope, successEnvelope } from "../lib/base/envelope.ts";
export { Failure } from "../lib/base/failure.ts";
export { isSecret } from "../lib/base/files/secrets.ts";
export { provesUnchanged, type Stamp, stampOf } from "../lib/base/files/stamp.ts";
export { subtract } from "../lib/check/diff/subtract.ts";
export { formatChecksums, parseChecksums } from "../lib/hash/checksum-list.ts";
export type { Facts } from "../lib/model/facts.ts";
export type * from "../lib/model/project-map.ts";
export { planDigest } from "../lib/orchestrate/identity.ts";
export { advance, newRun, nextStep } from "../lib/orchestrate/machine.ts";
export { parsePlan } from "../lib/orchestrate/read.ts";
export { answer } from "../lib/query/answer.ts";
export { type DocumentOptions, renderDocument } from "../lib/render/document.ts";
export { mentionedFiles } from "../lib/validate/mentions.ts";
export { verdictOn } from "../lib/validate/verdict.ts";
export { type CheckData, type CheckOptions, check, type Finding } from "./check.ts";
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
