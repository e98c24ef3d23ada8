// Prisma's schema language.
import type { Language } from "../../analysis/language.ts";
import { wordTokens } from "../../model/tokens.ts";

/** The descriptor. */
export const prisma: Language = {
  id: "prisma",
  files: [{ role: "source", names: [".prisma"], load: async () => (await import("./schema.ts")).prismaFacts }],
  loadSymbols: async () => (await import("./symbols.ts")).prismaSymbols,
  loadTokens: async () => (text) => wordTokens(text.replace(/("(?:\\.|[^"\\\n])*")|\/\/.*/g, "$1")),
};
