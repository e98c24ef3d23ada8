// The library: each command's operation, and the pure functions behind them. An operation throws a `Failure`.

export { type Envelope, failureEnvelope, successEnvelope } from "../lib/base/envelope.ts";
export { Failure } from "../lib/base/failure.ts";
export { isSecret } from "../lib/base/files/secrets.ts";
export { provesUnchanged, type Stamp, stampOf } from "../lib/base/files/stamp.ts";
export { subtract } from "../lib/check/diff/subtract.ts";
export { formatChecksums, parseChecksums } from "../lib/hash/checksum-list.ts";
export { extract, linkFacts } from "../lib/languages/link-facts.ts";
export type { Facts } from "../lib/model/facts.ts";
export type * from "../lib/model/project-map.ts";
export { planDigest } from "../lib/orchestrate/identity.ts";
export { advance, newRun, nextStep } from "../lib/orchestrate/machine.ts";
export { parsePlan } from "../lib/orchestrate/read.ts";
export { answer } from "../lib/query/answer.ts";
export { mentionedFiles } from "../lib/validate/mentions.ts";
export { verdictOn } from "../lib/validate/verdict.ts";
export type { CheckData, CheckOptions, Finding } from "./check.ts";
export type { DiffData, DiffOptions } from "./diff.ts";
export type { HashData, HashOptions } from "./hash.ts";
export type { MapData, MapOptions } from "./map.ts";
export * from "./operations.ts";
export type { OrchestrateData, OrchestrateOptions, Plan, Step } from "./orchestrate.ts";
export type { PatchData, PatchOptions } from "./patch.ts";
export type { QueryData, QueryOptions } from "./query.ts";
export { type DocumentOptions, type RenderData, type RenderOptions, renderDocument } from "./render.ts";
export type {
  CatchUpData,
  ConversationOptions,
  ValidateData,
  ValidateOptions,
} from "./validate.ts";
