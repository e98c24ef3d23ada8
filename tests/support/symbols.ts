// Asks questions of a project that is linked and indexed in memory.
import { routesWithParts } from "../../lib/analysis/link/link.ts";
import { answerFrom, summarizeAnswer } from "../../lib/query/answer.ts";
import { extractSymbols, hasSymbols } from "../../lib/query/index/extract.ts";
import { decodeSymbols, encodeSymbols, KEYS } from "../../lib/query/index/rows.ts";
import { usesOf } from "../../lib/query/symbols/project.ts";
import { SymbolTable } from "../../lib/query/symbols/table.ts";
import { linked, programsOf } from "./link.ts";

const extracted = new Map();

/** A file's row of the index. */
export async function storedRow(path, content) {
  const key = `${path}\0${content}`;
  if (!extracted.has(key)) {
    const line = encodeSymbols(await extractSymbols(path, Buffer.from(content)));
    const [keys, head] = line.split("\t");
    extracted.set(key, { keys, head, line });
  }
  return extracted.get(key);
}

export async function indexOf(files) {
  const rows = new Map();
  for (const path of Object.keys(files).filter(hasSymbols).sort()) {
    const { keys, line } = await storedRow(path, files[path]);
    rows.set(path, { keys: JSON.parse(keys), ...decodeSymbols(line) });
  }
  const keys = [...new Set([...rows.values()].flatMap((row) => row.keys))].sort();
  return {
    head: (path) => rows.get(path)?.head,
    body: (path) => rows.get(path)?.body,
    urls: (path) => rows.get(path)?.urls ?? [],
    filesWith: (kind, name = "") => [...rows.keys()].filter((path) => rows.get(path).keys.includes(KEYS[kind] + name)),
    names: (kind) => keys.filter((key) => key[0] === KEYS[kind]).map((key) => key.slice(1)),
    hasNamespace: (name) => keys.some((key) => key.startsWith(`${KEYS.declares}${name}.`)),
  };
}

/** Returns `ask(kind, text, options)` for `{path: content}`. Each answer's `lines` is its text form. */
export async function asking(files) {
  const [project, index] = [await linked(files), await indexOf(files)];
  const sources = {
    gaps: async () => project.map.gaps,
    routesWithParts: () => routesWithParts(project, programsOf(project.sources)),
    paths: () => project.map.files,
    pathOf: (path) => path.replace(/^\.\/|\/$/g, ""),
    read: (path) => (typeof files[path] === "string" ? files[path] : JSON.stringify(files[path])),
    symbols: async (work) => work(new SymbolTable(index)),
    uses: async (work) => work(await usesOf(index, project)),
    inspect: (work) => sources.uses((uses) => work({ ...sources, uses, map: project.map, paths: project.map.files })),
  };
  return async (kind, text, options) => {
    const found = await answerFrom({ map: async () => project.map, project: sources }, { kind, text, ...options });
    return { ...found, lines: summarizeAnswer({ text, total: found.matches.length, ...found }) };
  };
}

/** The resolved references of `{path: content}`. */
export async function usesIn(files) {
  return usesOf(await indexOf(files), await linked(files));
}

/** The uses of a symbol as sorted `in use` lines, with a `?` after each that is only possible. */
export async function callersIn(files, text) {
  const { matches } = await (await asking(files))("callers", text);
  return matches.map((match) => `${match.in} ${match.use}${match.possible ? "?" : ""}`).sort();
}

/**
 * Checks the marks in some files' comments. `=> A.b` says that the line surely uses that symbol, `=> A.b ?` that it
 * possibly does, and `=> !A.b` that it does not. Returns the marks that do not hold, each with what was found.
 */
export async function wrongMarks(files) {
  const ask = await asking(files);
  const wrong = [];
  for (const [path, text] of Object.entries(files)) {
    for (const [at, line] of text.split("\n").entries()) {
      for (const mark of /(?:#|\/\/) => (.*)/.exec(line)?.[1].split(", ") ?? []) {
        const name = mark.replace(/^!| \?$/g, "");
        const { targets, matches } = await ask("callers", name);
        const here = matches.filter((match) => match.file === path && match.line === at + 1);
        const found = here.length === 0 ? `!${name}` : here.every(({ possible }) => possible) ? `${name} ?` : name;
        if (found !== mark || targets.length === 0)
          wrong.push(`${path}:${at + 1} ${mark}: ${targets.length ? found : "no such symbol"}`);
      }
    }
  }
  return wrong;
}
