// One file's bytes to its symbols. Each extractor is loaded when the first file needs it.
import type { FileKind, SymbolExtractor } from "../../analysis/language.ts";
import { classify, decodeSource } from "../../languages/list.ts";
import { TOO_DEEP } from "../../model/facts.ts";
import type { FileSymbols } from "../../model/symbols.ts";
import { gapSymbols } from "./rows.ts";

const loaded = new Map<FileKind, SymbolExtractor | undefined>();

/** Whether a file's symbols are read. */
export function hasSymbols(path: string): boolean {
  const { kind, language } = classify(path) ?? {};
  return (kind?.role === "source" || kind?.role === "document") && language?.loadSymbols !== undefined;
}

/** A file's symbols. Deep nesting can kill the process, so freshmap's commands call this in a parser process. */
export async function extractSymbols(path: string, bytes: Uint8Array): Promise<FileSymbols> {
  const { kind, language } = classify(path) ?? {};
  if (kind && !loaded.has(kind)) loaded.set(kind, await (kind.loadSymbols ?? language?.loadSymbols)?.());
  const extractor = kind && loaded.get(kind);
  if (!extractor) return gapSymbols("not parsed: its language is not read");
  const text = decodeSource(path, bytes);
  if (text.startsWith("\uFFFD\uFFFD")) return gapSymbols("not parsed: the text is not UTF-8 (UTF-16?)");
  try {
    return extractor(text.replace(/\r\n?/g, "\n"), path);
  } catch (error) {
    return gapSymbols(error instanceof RangeError ? TOO_DEEP : "not parsed: its syntax is not understood");
  }
}
