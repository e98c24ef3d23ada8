// Parses JavaScript and TypeScript with swc.
import { type ModuleItem, type ParseOptions, parseSync } from "@swc/core";
import { lineFinder } from "../../analysis/extract/lines.ts";
import { extensionOf } from "../../base/files/paths.ts";
import { printable } from "../../base/text.ts";
import type { KnownFrameworks } from "../../model/modules.ts";
import type { Script } from "./syntax.ts";

/** Why a file did not parse. */
export interface SyntaxProblem {
  reason: string;
  line: number | null;
}

function optionsFor(extension: string): ParseOptions {
  const common = { decorators: true, target: "esnext", isModule: "unknown" };
  if (extension.includes("t")) return { ...common, syntax: "typescript", tsx: extension === ".tsx" } as ParseOptions;
  const proposals = {
    explicitResourceManagement: true,
    autoAccessors: true,
    decoratorsBeforeExport: true,
    exportDefaultFrom: true,
  };
  return { ...common, ...proposals, syntax: "ecmascript", jsx: true, allowReturnOutsideFunction: true } as ParseOptions;
}

/** swc's message goes on to quote the source, and may quote a token: neither may reach the map. */
function problemOf(error: unknown): SyntaxProblem {
  const message = error instanceof Error ? error.message : String(error);
  const first = (message.trim().split("\n")[0] ?? "")
    .replace(/^[x×]\s+/, "")
    .replace(/,? got .*|[ :]*[`'"][^`'"]{12,}.*/, "");
  const line = /,-\[(?:.*:)?(\d+):\d+\]/.exec(message)?.[1];
  return { reason: `syntax error: ${printable(first.slice(0, 120))}`, line: line ? Number(line) : null };
}

function parseItems(text: string, path: string, extension: string): ModuleItem[] {
  try {
    return parseSync(text, optionsFor(extension)).body;
  } catch (error) {
    if (!/\.d\.[cm]?ts$/.test(path)) throw error;
    // swc rejects `export const a: number;` in a declaration file. `let` is accepted, and padding keeps the offsets.
    return parseSync(text.replace(/^([ \t]*export\s+)const(?=\s+(?!enum\s))/gm, "$1let  "), optionsFor(extension)).body;
  }
}

/** Parses a file as its extension says, or as the one given. */
export function parseSource(
  text: string,
  path: string,
  frameworks: KnownFrameworks,
  extension = extensionOf(path),
): Script | SyntaxProblem {
  let items: ModuleItem[];
  try {
    items = parseItems(text, path, extension);
  } catch (error) {
    if (error instanceof RangeError) throw error;
    return problemOf(error);
  }
  // Spans count UTF-8 bytes from 1.
  const bytes = Buffer.byteLength(text) === text.length ? undefined : Buffer.from(text);
  const lineAt = lineFinder(bytes ?? text);
  return {
    path,
    text,
    frameworks,
    items,
    lineOf: ({ span }) => lineAt(span.start - 1),
    textOf: ({ span }) =>
      bytes?.toString("utf8", span.start - 1, span.end - 1) ?? text.slice(span.start - 1, span.end - 1),
  };
}
