// Python, with pyproject.toml.
import type { Language } from "../language.ts";

/** The descriptor. */
export const python: Language = {
  id: "python",
  files: [
    { role: "source", names: [".py"], load: async () => (await import("./module.ts")).pythonFacts },
    { role: "manifest", names: ["pyproject.toml"], load: async () => (await import("./pyproject.ts")).pyprojectFacts },
  ],
  isTest: (path) => /(?:^|\/)(?:test_[^/]*|[^/]*_test|conftest|tests)\.py$/.test(path),
  isPackageIndex: (path) => path.endsWith("__init__.py"),
  loadResolver: async () => (await import("./resolver.ts")).pythonResolver,
  loadSemantics: async () => (await import("./semantics/index.ts")).semantics,
};
