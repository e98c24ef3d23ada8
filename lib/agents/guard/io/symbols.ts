// The symbols of a few versions of a file, parsed without the index.
import { ParserPool } from "../../../analysis/io/parser-pool.ts";
import { hasSymbols } from "../../../query/index/extract.ts";
import { decodeSymbols, gapSymbols } from "../../../query/index/rows.ts";
import { type ParsedText, touchedSymbols } from "../symbols.ts";

/** The definitions and callbacks of each content. One that cannot be parsed has a `gap`. */
async function symbolsOf(files: readonly [path: string, content: Uint8Array][]): Promise<ParsedText["symbols"][]> {
  const pool = new ParserPool();
  try {
    const results = await Promise.all(files.map(([path, content]) => pool.run("symbols", path, content)));
    return results.map((result) => {
      if (typeof result !== "string") return gapSymbols(result.gap);
      const { head, body } = decodeSymbols(result);
      return { ...head, callbacks: body.callbacks ?? [] };
    });
  } finally {
    pool.close();
  }
}

/** Whether two changes to the text `known` touch one symbol. */
export async function sharesSymbol(path: string, known: string, own: string, theirs: string): Promise<boolean> {
  if (!hasSymbols(path)) return false;
  const texts = [known, own, theirs];
  const parsed = await symbolsOf(texts.map((text) => [path, Buffer.from(text)]));
  const [base, ...changed] = parsed.map((symbols, index) => ({ path, text: texts[index] ?? "", symbols }));
  const [ours, others] = changed.map((version) => touchedSymbols(base ?? version, version));
  return [...(ours ?? [])].some((name) => others?.has(name));
}
