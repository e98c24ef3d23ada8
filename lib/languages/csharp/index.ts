// C#, with its project files.

import type { Language } from "../../analysis/language.ts";
import { sourceFiles, symbolsBy, tokensBy } from "../../analysis/tree-sitter/loaders.ts";
import { tests } from "./tests.ts";

/** The descriptor. */
export const csharp: Language = {
  id: "csharp",
  libraries: "microsoft.aspnetcore.app microsoft.entityframeworkcore xunit nunit",
  buildTools: [{ file: /\.(?:slnx?|csproj)$/, commands: () => ["dotnet build", "dotnet test"] }],
  files: [
    sourceFiles([".cs"], () => import("./facts.ts")),
    { role: "manifest", names: [".csproj"], load: async () => (await import("./csproj.ts")).csprojFacts },
  ],
  calledFrom: ["F#", "Visual Basic"],
  tests,
  isTyped: () => true,
  builtInMembers: /^(?:ToString|Equals|GetHashCode|Deconstruct)$/,
  libraryNames:
    /^(?:(?:Distinct|Min|Max|Except|Union|Intersect|Count|Aggregate)By|GetValueOrDefault|To(?:HashSet|Dictionary|ListAsync)|Try(?:Add|GetNonEnumeratedCount)|(?:Take|Skip)Last|(?:Add|Remove)Range|ThrowIf\w+|Chunk|Index|Order|Shuffle|Lock)$/,
  makesNames: /\[(?:ObservableProperty|RelayCommand|Reactive)\b/,
  loadTokens: tokensBy(() => import("./syntax.ts")),
  loadOrms: async () => (await import("./orms.ts")).orms,
  loadAccess: async () => (await import("./access/index.ts")).loadAccess(),
  loadResolver: async () => (await import("./names.ts")).csharpResolver,
  loadSymbols: symbolsBy(() => import("./symbols/index.ts")),
  loadFrameworks: async () => (await import("./frameworks/list.ts")).frameworks,
  loadSemantics: async () => (await import("./semantics/index.ts")).semantics,
  loadTesting: async () => (await import("./runners.ts")).testing,
  loadDispatch: async () => (await import("./dispatch.ts")).dispatch,
  templates: { files: /\.(?:cshtml|razor)$/, loadSymbols: async () => (await import("./templates.ts")).razorSymbols },
};
