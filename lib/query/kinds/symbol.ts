// `query symbol`: where a name is declared.
import { defineKind, matchLines } from "../kind.ts";
import type { SymbolMatch } from "../symbols/declarations.ts";

/** A symbol as one line. */
export function symbolLine({ kind, name, id, file, line, signature }: SymbolMatch): string {
  const head = `${kind} ${id?.slice(file.length + 1) ?? name}  ${file}:${line}`;
  return signature && /[(:]/.test(signature) ? `${head}  ${signature}` : head;
}

/** The descriptor. */
export const symbol = defineKind({
  name: "symbol",
  usage: "NAME",
  help: "where a function, method, class, type or constant is declared",
  topics: ["symbols"],
  async answer({ map, project }, { text }) {
    const [{ findDeclared, findExported }, whole] = await Promise.all([import("../symbols/declarations.ts"), map()]);
    const exported = findExported(whole, text);
    return project ? project.symbols((table) => findDeclared(table, exported, text, project.pathOf)) : exported;
  },
  lines: (found) => matchLines(found, symbolLine, "No symbol is named"),
});
