// Whole programs, which are lowered in the process that asks for them.
import type { Program } from "../../model/program.ts";
import { loadGrammar } from "./grammar.ts";
import { Lowerer, type Lowering } from "./lower.ts";
import { type Parsing, parseWith } from "./parse.ts";

/** Loads a grammar, and gives the function that lowers a file's text to a whole program. */
export async function loadWhole(
  parsing: Parsing,
  lowering: Lowering,
): Promise<(text: string, path: string) => Program> {
  const grammar = await loadGrammar(parsing.grammar);
  return (text, path) => parseWith(grammar, parsing, text, (root) => new Lowerer(lowering, path).block(root));
}
