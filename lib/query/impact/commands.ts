// The commands that run some test files: one for each runner and package.
import { append } from "../../base/lists.ts";
import { shellWord } from "../../base/text.ts";
import type { Invocation, TestCommand } from "../../model/runners.ts";
import type { Suite } from "./suite.ts";

/** The commands, in the order of their first tests, and the tests that no known runner takes. */
export function commandsFor(suite: Suite, tests: readonly string[]): { commands: TestCommand[]; unrun: string[] } {
  const shared = new Map<string, (Invocation & { runner: string })[]>();
  const unrun = tests.filter((test) => {
    const invocation = suite.invocationOf(test);
    if (invocation) append(shared, JSON.stringify([invocation.runner, invocation.cwd, invocation.argv]), invocation);
    return !invocation;
  });
  const commands = [...shared.values()].flatMap((same) => {
    if (!same[0]) return [];
    const { runner, cwd, argv, select } = same[0];
    const distinct = [...new Set(same.flatMap(({ selectors }) => selectors))];
    return { runner, cwd: cwd || ".", argv: [...argv, ...(select?.(distinct) ?? distinct)] };
  });
  return { commands, unrun };
}

/** A command as a line for `sh -e` at the root. It gets no standard input, where the shell may be reading the next lines. */
export function shellLineOf({ cwd, argv }: TestCommand): string {
  const command = argv.map(shellWord).join(" ");
  return `${cwd === "." ? command : `(cd ${shellWord(`./${cwd}`)} && ${command})`} </dev/null`;
}
