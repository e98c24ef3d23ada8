// A program is kept in parts, one for each function's body. A body is decoded when the evaluator first looks at it, and an
// edit of any other body leaves the results standing.

import type { PartsRead } from "../../model/links.ts";
import type { Program, ProgramParts, Programs } from "../../model/program.ts";

/** Cuts a program into parts. Outer functions are numbered first, so a new inner one does not renumber them. */
export function splitProgram(program: Program): ProgramParts {
  const blocks = [program];
  const numbered = (key: string, value: unknown): unknown =>
    key === "body" && Array.isArray(value) ? blocks.push(value) - 1 : value;
  const parts: string[] = [];
  for (const block of blocks) parts.push(JSON.stringify(block, numbered));
  return parts;
}

/** Puts a program together. The number of each part that is decoded is added to `read`. */
export function joinProgram(parts: ProgramParts, read: Set<number>, at = 0): Program {
  const attach = (node: object): void => {
    for (const inner of Array.isArray(node) ? node : Object.values(node))
      if (typeof inner === "object" && inner !== null) attach(inner);
    if (Array.isArray(node) || !("body" in node)) return;
    const number = Number(node.body);
    let body: Program | undefined;
    Object.defineProperty(node, "body", { get: () => (body ??= joinProgram(parts, read, number)) });
  };
  read.add(at);
  const block: Program = JSON.parse(parts[at] ?? "[]");
  if (parts[at]?.includes('"body":')) attach(block);
  return block;
}

/** The record that these parts of a file's program were read. */
export function partsRead(programs: Programs, path: string, read: Iterable<number>): PartsRead {
  const numbers = [...read].sort((a, b) => a - b);
  const parts = programs.get(path) ?? [];
  return [path, programs.digest(numbers.map((at) => parts[at]).join("\n")).slice(0, 16), ...numbers];
}

/** Whether the parts that were read of the edited files are still the same. */
export async function arePartsCurrent(
  records: readonly PartsRead[],
  edited: ReadonlySet<string>,
  programs: Programs,
): Promise<boolean> {
  const touched = records.filter(([path]) => edited.has(path));
  await programs.load(touched.map(([path]) => path));
  return touched.every(([path, digest, ...read]) => partsRead(programs, path, read)[1] === digest);
}
