// One file's bytes to its facts. Each parser is loaded when the first file needs it.

import { classify, decodeSource } from "../../languages/list.ts";
import { type Facts, gapFacts, TOO_DEEP } from "../../model/facts.ts";
import { removeSecrets } from "../extract/secrets.ts";
import { loadFrameworks } from "../frameworks/list.ts";
import type { FileKind } from "../language.ts";

const loaded = new Map<FileKind, (text: string, path: string) => Facts>();

/** Loads the parser for files like this one, if they have any. It throws only if the installation is broken. */
export async function loadExtractor(path: string): Promise<((text: string, path: string) => Facts) | undefined> {
  const { kind, language } = classify(path) ?? {};
  if (kind && language && !loaded.has(kind)) {
    const [extractor, frameworks] = await Promise.all([kind.load(), loadFrameworks(language)]);
    loaded.set(kind, (text, file) => extractor(text, file, frameworks));
  }
  return kind && loaded.get(kind);
}

/**
 * A file's facts; one that cannot be parsed yields a gap. Very deep nesting can kill the process from inside the
 * native parser, so freshmap's commands call this in a child process.
 */
export async function extract(path: string, bytes: Uint8Array): Promise<Facts> {
  const extractor = await loadExtractor(path);
  if (!extractor) return { outline: {}, wiring: {} };
  const text = decodeSource(path, bytes);
  if (text.startsWith("\uFFFD\uFFFD")) return gapFacts("not parsed: the text is not UTF-8 (UTF-16?)");
  try {
    const facts = extractor(text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text, path);
    removeSecrets(facts.wiring.program ?? []);
    return facts;
  } catch (error) {
    return gapFacts(error instanceof RangeError ? TOO_DEEP : "not parsed: its syntax is not understood");
  }
}
