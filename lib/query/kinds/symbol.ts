// `query symbol`: where a name is declared.
import type { Subject } from "../caveats.ts";
import { defineKind, matchLines } from "../kind.ts";
import type { SymbolMatch } from "../symbols/declarations.ts";

/** A symbol as one line. */
export function symbolLine({ kind, name, id, file, line, signature }: SymbolMatch): string {
  const head = `${kind} ${id?.slice(file.length + 1) ?? name}  ${file}:${line}`;
  return signature && /[(:]/.test(signature) ? `${head}  ${signature}` : head;
}

/** The subject of an answer about some definitions. If a text names none, it is the file and the name in that text. */
export function subjectOf(text: string, symbols: readonly SymbolMatch[], followed: readonly string[] = []): Subject {
  if (symbols.length === 0) return { files: text.match(/^.+?(?=#|:\d)/) ?? [], names: text.match(/[^.#:>]*$/) ?? [] };
  return { files: symbols.map(({ file }) => file), names: symbols.map(({ name }) => name), followed };
}

/** The descriptor. */
export const symbol = defineKind({
  name: "symbol",
  isNarrow: true,
  usage: "NAME",
  help: "where a function, method, class, type or constant is declared",
  topics: ["symbols"],
  async answer({ map, project }, { text }) {
    const [{ findDeclared, findExported }, whole] = await Promise.all([import("../symbols/declarations.ts"), map()]);
    const exported = findExported(whole, text);
    const found = (await project?.symbols((table) => findDeclared(table, exported, text, project.pathOf))) ?? exported;
    return { ...found, subject: subjectOf(text, found.matches) };
  },
  lines: (found) => matchLines(found, symbolLine, "No symbol is named"),
});
