// One file's bytes to its symbols. Each extractor is loaded when the first file needs it.

import { withSignals } from "../../analysis/extract/signals.ts";
import type { SymbolExtractor } from "../../analysis/language.ts";
import { memoized } from "../../base/memoized.ts";
import { readText } from "../../languages/extract.ts";
import { classify, hostOf, isTestCode, languageOf, mayBeScript, parsedPath } from "../../languages/list.ts";
import type { FileSymbols } from "../../model/symbols.ts";
import { gapSymbols } from "./rows.ts";

const loaded = memoized((load: () => Promise<SymbolExtractor>) => load());

function loaderOf(path: string): (() => Promise<SymbolExtractor>) | undefined {
  const { kind, language } = classify(path) ?? {};
  const isRead = kind?.role === "source" || kind?.role === "document";
  return hostOf(path)?.templates?.loadSymbols ?? (isRead ? (kind.loadSymbols ?? language?.loadSymbols) : undefined);
}

/** Whether a file's symbols are read. */
export function hasSymbols(path: string): boolean {
  return loaderOf(path) !== undefined || mayBeScript(path);
}

/** A file's symbols. Deep nesting can kill the process, so freshmap's commands call this in a parser process. */
export async function extractSymbols(given: string, bytes: Uint8Array): Promise<FileSymbols> {
  const path = parsedPath(given, bytes);
  if (mayBeScript(path)) return { definitions: [], references: [] };
  const load = loaderOf(path);
  const extractor = load && (await loaded(load));
  const language = hostOf(path) ?? (classify(path)?.kind.role === "source" ? languageOf(path) : undefined);
  const rows = (await language?.loadDispatch?.())?.signals;
  if (!extractor) return gapSymbols("not parsed: its language is not read");
  const read = async (text: string): Promise<FileSymbols> => {
    const symbols = await extractor(text, path);
    return rows ? withSignals(symbols, rows, { text, path, isTest: isTestCode(path) }) : symbols;
  };
  return readText(path, bytes, read, gapSymbols);
}
