// Go, with go.mod.

import type { Language } from "../../analysis/language.ts";
import { exactly } from "../../analysis/spelling.ts";
import { sourceFiles, symbolsBy, tokensBy } from "../../analysis/tree-sitter/loaders.ts";
import { tests } from "./tests.ts";

/** The descriptor. */
export const go: Language = {
  id: "go",
  libraries: `github.com/gin-gonic/gin github.com/labstack/echo/v4 github.com/go-chi/chi/v5 github.com/gofiber/fiber/v2
    github.com/gofiber/fiber/v3 github.com/gorilla/mux gorm.io/gorm`,
  buildTools: [{ file: /^go\.mod$/, commands: () => ["go build ./...", "go test ./..."] }],
  files: [
    { ...sourceFiles([".go"], () => import("./facts.ts")), spelling: exactly },
    {
      role: "manifest",
      names: ["go.mod"],
      load: async () => (await import("./go-mod.ts")).goModFacts,
    },
  ],
  // `go mod vendor` puts each module under its host's name.
  vendored: /(?:^|\/)vendor\/[^/]+\.[^/]+\//,
  tests,
  isTyped: () => true,
  libraryNames: /^(?:min|max|clear|any|comparable)$/,
  makesNames: /^\/\/go:generate /,
  loadTokens: tokensBy(() => import("./syntax.ts")),
  loadOrms: async () => (await import("./orms.ts")).orms,
  loadAccess: async () => (await import("./access/index.ts")).loadAccess(),
  loadResolver: async () => (await import("./resolver.ts")).goResolver,
  loadFrameworks: async () => (await import("./frameworks/list.ts")).frameworks,
  loadSemantics: async () => (await import("./semantics/index.ts")).semantics,
  loadSymbols: symbolsBy(() => import("./symbols.ts")),
  loadTesting: async () => (await import("./runners.ts")).testing,
  loadDispatch: async () => (await import("./dispatch.ts")).dispatch,
};
