// Go, with go.mod.
import type { Language } from "../../analysis/language.ts";

// The copies of dependencies that `go mod vendor` makes lie under their hosts' names.
const VENDORED = /(?:^|\/)vendor\/[^/]+\.[^/]+\//;

/** The descriptor. */
export const go: Language = {
  id: "go",
  files: [
    {
      role: "source",
      names: [".go"],
      hasFacts: (path) => !VENDORED.test(path),
      load: async () => (await import("./facts.ts")).loadGoFacts(),
    },
    {
      role: "manifest",
      names: ["go.mod"],
      hasFacts: (path) => !VENDORED.test(path),
      load: async () => (await import("./go-mod.ts")).goModFacts,
    },
  ],
  isTest: (path) => path.endsWith("_test.go") || /(?:^|\/)testdata\/.*\.go$/.test(path),
  loadResolver: async () => (await import("./resolver.ts")).goResolver,
  loadSemantics: async () => (await import("./semantics/index.ts")).semantics,
  loadSymbols: async () => (await import("./symbols.ts")).loadGoSymbols(),
  loadTesting: async () => (await import("./runners.ts")).testing,
};
