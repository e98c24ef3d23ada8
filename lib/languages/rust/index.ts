// Rust, with Cargo.toml.

import type { Language } from "../../analysis/language.ts";
import type { Spelling } from "../../analysis/spelling.ts";
import { sourceFiles, symbolsBy, tokensBy } from "../../analysis/tree-sitter/loaders.ts";
import { tests } from "./tests.ts";

/** An operator uses its trait's method without naming it. */
const spelling: Spelling = (name) =>
  /^(?:(?:add|sub|mul|div|rem)(?:_assign)?|eq|index)$/.test(name) ? undefined : name;

/** The descriptor. */
export const rust: Language = {
  id: "rust",
  libraries: "axum actix-web diesel sea-orm sqlx tokio",
  buildTools: [{ file: /^Cargo\.toml$/, commands: () => ["cargo build", "cargo test"] }],
  files: [
    { ...sourceFiles([".rs"], () => import("./facts.ts")), spelling },
    { role: "manifest", names: ["Cargo.toml"], load: async () => (await import("./cargo.ts")).cargoFacts },
  ],
  // `cargo vendor` makes a folder for each crate. A crate or a module may itself be named `vendor`.
  vendored:
    /(?:^|\/)(?<!(?:^|\/)src\/(?:[^/]+\/)*)vendor\/(?!(?:src|tests|examples|benches)\/)[^/]+\/(?:.*\/)?(?:[^/]+\.rs|Cargo\.toml)$/,
  tests,
  isTyped: () => true,
  builtInMembers: /^(?:clone|default|fmt|eq|cmp|hash|from|into|try_from|try_into|to_string|to_owned|as_ref|borrow)$/,
  libraryNames: /^(?:Result|Option|Box|String|Vec|TryFrom|TryInto|FromIterator|drop|size_of)$/,
  makesNames:
    /^ {0,4}(?!(?:e?print|write|assert|debug|info|warn|error|trace|panic|todo|un|bail|ensure|format|vec|json|matches)\w*!)[\w:]+!\s*[({]/,
  loadTokens: tokensBy(() => import("./syntax.ts")),
  loadOrms: async () => (await import("./orms.ts")).orms,
  loadAccess: async () => (await import("./access/index.ts")).loadAccess(),
  loadResolver: async () => (await import("./resolver.ts")).rustResolver,
  loadFrameworks: async () => (await import("./frameworks/list.ts")).frameworks,
  loadSemantics: async () => (await import("./semantics.ts")).semantics,
  loadSymbols: symbolsBy(() => import("./symbols.ts")),
  loadTesting: async () => (await import("./runners.ts")).testing,
  loadDispatch: async () => (await import("./dispatch.ts")).dispatch,
};
