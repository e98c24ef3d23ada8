// One file's bytes to its facts. Each parser is loaded when the first file needs it.
import { decode } from "../base/text.ts";
import { type Language, languageOf } from "../languages/list.ts";
import { type Facts, gapFacts, TOO_DEEP } from "../model/facts.ts";

/** Works out the facts of one file's text. */
export type Extractor = (text: string, path: string) => Facts;

const LOADERS: Readonly<Record<Language, () => Promise<Extractor>>> = {
  script: async () => (await import("../languages/javascript/script.ts")).scriptFacts,
  markup: async () => (await import("../languages/javascript/markup.ts")).markupFacts,
  python: async () => (await import("../languages/python/module.ts")).pythonFacts,
  prisma: async () => (await import("../languages/prisma/schema.ts")).prismaFacts,
  package: async () => (await import("../languages/javascript/manifests/package.ts")).packageFacts,
  pyproject: async () => (await import("../languages/python/pyproject.ts")).pyprojectFacts,
  json: async () => (await import("../languages/javascript/manifests/json-file.ts")).jsonFileFacts,
};

const loaded = new Map<Language, Extractor>();

/** Loads the parser of a language. It throws only if the installation is broken. */
export async function loadExtractor(language: Language): Promise<Extractor> {
  const extractor = loaded.get(language) ?? (await LOADERS[language]());
  loaded.set(language, extractor);
  return extractor;
}

/**
 * A file's facts; one that cannot be parsed yields a gap. Very deep nesting can kill the process from inside the
 * native parser, so freshmap's commands call this in a child process.
 */
export async function extract(path: string, bytes: Uint8Array): Promise<Facts> {
  const language = languageOf(path);
  if (!language) return { outline: {}, wiring: {} };
  const extractor = await loadExtractor(language);
  const text = decode(bytes);
  if (text.startsWith("\uFFFD\uFFFD")) return gapFacts("not parsed: the text is not UTF-8 (UTF-16?)");
  try {
    return extractor(text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text, path);
  } catch (error) {
    return gapFacts(error instanceof RangeError ? TOO_DEEP : "not parsed: its syntax is not understood");
  }
}
