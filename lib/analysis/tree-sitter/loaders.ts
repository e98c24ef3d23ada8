// What a language's descriptor loads on demand. Importing this module starts no parser.

import type { Tokenizer } from "../../model/tokens.ts";
import type { FileKind, SymbolExtractor } from "../language.ts";
import type { SourceSyntax } from "./facts.ts";
import type { SymbolSyntax } from "./symbols/index.ts";
import type { TokenSyntax } from "./tokens.ts";

/** Source files, whose facts and programs a module describes. */
export function sourceFiles(names: readonly string[], module: () => Promise<{ syntax: SourceSyntax }>): FileKind {
  return {
    role: "source",
    names,
    load: async () => (await import("./facts.ts")).loadFacts((await module()).syntax),
    loadProgram: async () => (await import("./facts.ts")).loadLowering((await module()).syntax),
  };
}

/** Loads the tokenizer that a module describes. */
export function tokensBy(module: () => Promise<{ parsing: TokenSyntax }>): () => Promise<Tokenizer> {
  return async () => (await import("./tokens.ts")).loadTokens((await module()).parsing);
}

/** Loads the extractor of symbols that a module describes. */
export function symbolsBy(module: () => Promise<{ syntax: SymbolSyntax }>): () => Promise<SymbolExtractor> {
  return async () => (await import("./symbols/index.ts")).loadSymbols((await module()).syntax);
}
