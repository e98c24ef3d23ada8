// Markdown documents: headings and links.
import type { Language } from "../../analysis/language.ts";
import { loosely } from "../../analysis/spelling.ts";

/** The descriptor. */
export const markdown: Language = {
  id: "markdown",
  files: [
    {
      role: "document",
      names: [".md", ".markdown"],
      spelling: loosely,
      load: async () => (await import("../../analysis/markdown/facts.ts")).markdownFacts,
    },
  ],
  loadSymbols: async () => (await import("../../analysis/markdown/facts.ts")).markdownSymbols,
};
