// A program is kept in parts, one for each function's body. A body is decoded when the evaluator first looks at it, and an
// edit of any other body leaves the results standing.

import type { PartsRead } from "../../model/links.ts";
import type { Program, ProgramParts, Programs } from "../../model/program.ts";

/** Calls `visit` on each function with a body that is not inside another's. */
function eachFunction(node: object, visit: (code: { body: unknown }) => void): void {
  if (Array.isArray(node)) {
    for (const inner of node) if (typeof inner === "object" && inner !== null) eachFunction(inner, visit);
    return;
  }
  for (const key in node) {
    const inner: unknown = node[key as keyof typeof node];
    if (key === "body" && inner !== undefined) visit(node as { body: unknown });
    else if (typeof inner === "object" && inner !== null) eachFunction(inner, visit);
  }
}

/** Cuts a program into parts. Outer functions are numbered first, so a new inner one does not renumber them. */
export function splitProgram(program: Program): ProgramParts {
  const blocks: object[] = [program];
  const parts: string[] = [];
  for (const block of blocks) {
    // A replacer function would make `stringify` several times slower, so the bodies are swapped out and back.
    const bodies = new Map<{ body: unknown }, unknown>();
    eachFunction(block, (code) => bodies.set(code, code.body));
    for (const [code, body] of bodies) code.body = blocks.push(body as object) - 1;
    parts.push(JSON.stringify(block));
    for (const [code, body] of bodies) code.body = body;
  }
  return parts;
}

/** Puts a program together. The number of each part that is decoded is added to `read`. */
export function joinProgram(parts: ProgramParts, read: Set<number>, at = 0): Program {
  read.add(at);
  const block: Program = JSON.parse(parts[at] ?? "[]");
  if (!parts[at]?.includes('"body":')) return block;
  eachFunction(block, (code) => {
    const number = Number(code.body);
    let body: Program | undefined;
    Object.defineProperty(code, "body", { get: () => (body ??= joinProgram(parts, read, number)) });
  });
  return block;
}

/** The record that these parts of a file's program were read. */
export function partsRead(programs: Programs, path: string, read: Iterable<number>): PartsRead {
  const numbers = [...read].sort((a, b) => a - b);
  const parts = programs.get(path);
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
