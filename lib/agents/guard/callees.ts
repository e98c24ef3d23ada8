// The functions that some lines of a file call, and what has become of them since.
import { overloadsOf } from "../../query/symbols/arguments.ts";
import type { Declared } from "../../query/symbols/table.ts";
import type { Uses } from "../../query/symbols/uses.ts";
import type { Callee } from "./notes.ts";

/** A callee that is no longer as it was. `now` is undefined if it is gone. */
export interface CalleeChange {
  was: Callee;
  now: Callee | undefined;
}

/** What callers depend on: the parameters' names and kinds, and their types as written. */
function parametersOf({ definition: { parameters = [], signature, name } }: Declared): string {
  const head = signature.slice(Math.max(0, signature.indexOf(name)));
  const written = /\(.*\)/s.exec(head)?.[0].replace(/\s+|,(?=\s*\))/g, "") ?? "";
  return JSON.stringify([parameters.map((each) => [each.name, each.optional, each.variadic, each.only]), written]);
}

/**
 * The project's functions that a file surely calls on some lines. `calls` names each such line, by its number, and
 * `versionOf` gives a file's hash.
 */
export function calleesOf(
  uses: Uses,
  caller: string,
  calls: ReadonlyMap<number, string>,
  versionOf: (path: string) => string,
): Callee[] {
  const { resolver } = uses;
  const file = resolver.file(caller);
  if (!file) return [];
  return resolver.body(file).references.flatMap((reference) => {
    const call = reference.use === "call" ? calls.get(reference.line) : undefined;
    const used = call === undefined ? undefined : uses.by({ file, reference }).find((it) => it.certainty === "certain");
    if (call === undefined || !used) return [];
    const [first = used.target, ...others] = overloadsOf(resolver, used.target);
    const { path } = first.file;
    const parameters = [first, ...others].map(parametersOf).sort().join();
    const name = used.target.definition.name;
    return {
      file: path,
      version: versionOf(path),
      name,
      parameters,
      signature: first.definition.signature,
      caller,
      call,
    };
  });
}

/** Whether two notes are of one function in one call. */
export function isSameCall(a: Callee, b: Callee): boolean {
  return a.caller === b.caller && a.call === b.call && a.name === b.name;
}

/** What became of a callee, given those that its line calls now. A file that does not parse proves nothing. */
export function changeOf(uses: Uses, was: Callee, current: readonly Callee[]): CalleeChange | undefined {
  const now = current.find((each) => isSameCall(each, was));
  if (now) return now.parameters === was.parameters ? undefined : { was, now };
  const file = uses.resolver.file(was.file);
  return file?.head.gap || file?.named.has(was.name) ? undefined : { was, now };
}
