// One file's bytes to its facts or its program. Each parser is loaded when the first file needs it.

import { loadFrameworks } from "../analysis/frameworks/catalog.ts";
import type { FileKind } from "../analysis/language.ts";
import { memoized } from "../base/memoized.ts";
import { type Facts, gapFacts, TOO_DEEP } from "../model/facts.ts";
import { gapProgram, type Program } from "../model/program.ts";
import { classify, decodeSource, parsedPath } from "./list.ts";

const extractors = memoized((kind: FileKind) => kind.load());
const lowerers = memoized((kind: FileKind) => kind.loadProgram?.());

/** Loads the parser for files like this one, if they have any. It throws only if the installation is broken. */
export async function loadExtractor(path: string): Promise<void> {
  const { kind, language } = classify(path) ?? {};
  if (kind && language) await Promise.all([extractors(kind), loadFrameworks(language)]);
}

/** What an extractor makes of a file's text, or else what `failed` makes of the reason. */
export async function readText<Result>(
  path: string,
  bytes: Uint8Array,
  read: (text: string) => Result | Promise<Result>,
  failed: (reason: string) => Result,
): Promise<Result> {
  const text = decodeSource(path, bytes);
  if (text.startsWith("\uFFFD\uFFFD")) return failed("not parsed: the text is not UTF-8 (UTF-16?)");
  try {
    return await read(text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text);
  } catch (error) {
    return failed(error instanceof RangeError ? TOO_DEEP : "not parsed: its syntax is not understood");
  }
}

/**
 * A file's facts; one that cannot be parsed yields a gap. Very deep nesting can kill the process from inside the
 * native parser, so freshmap's commands call this in a child process.
 */
export async function extractFacts(given: string, bytes: Uint8Array): Promise<Facts> {
  const path = parsedPath(given, bytes);
  const { kind, language } = classify(path) ?? {};
  if (!kind || !language) return { outline: {}, wiring: {} };
  const [extractor, frameworks] = await Promise.all([extractors(kind), loadFrameworks(language)]);
  const facts = await readText(path, bytes, (text) => extractor(text, path, frameworks), gapFacts);
  return path === given ? facts : { ...facts, outline: { ...facts.outline, parsedAs: path } };
}

/** A file's program. This too belongs in a child process. */
export async function extractProgram(given: string, bytes: Uint8Array): Promise<Program> {
  const path = parsedPath(given, bytes);
  const { kind, language } = classify(path) ?? {};
  if (kind?.role === "data" && !kind.loadProgram) return (await extractFacts(path, bytes)).program ?? [];
  const lower = kind && (await lowerers(kind));
  if (!lower || !language) return [];
  const frameworks = await loadFrameworks(language);
  return readText(path, bytes, (text) => lower(text, path, frameworks), gapProgram);
}
