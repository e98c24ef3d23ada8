// What freshmap reads from one file, as lines of text.
import { extractFacts, extractProgram } from "../../lib/languages/extract.ts";
import { hasFacts } from "../../lib/languages/list.ts";
import { extractSymbols, hasSymbols } from "../../lib/query/index/extract.ts";
import { printProgram, printRows } from "./print.ts";

const factsOf = async (path, bytes) =>
  hasFacts(path, bytes) ? extractFacts(path, bytes) : { outline: {}, wiring: {} };

/** Each takes a file's path and bytes. */
export const VIEWS = {
  async facts(path, bytes) {
    const { outline, wiring } = await factsOf(path, bytes);
    return printRows({ ...outline, ...wiring });
  },
  program: async (path, bytes) => printProgram(await extractProgram(path, bytes)),
  symbols: async (path, bytes) => (hasSymbols(path) ? printRows(await extractSymbols(path, bytes)) : []),
};
