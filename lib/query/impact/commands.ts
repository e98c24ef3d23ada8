// The commands that run some test files: one for each runner and package.
import { shellWord } from "../../base/text.ts";
import type { Invocation, TestCommand } from "../../model/runners.ts";
import type { Suite } from "./suite.ts";

/** The commands, in the order of their first tests, and the tests that no known runner takes. */
export function commandsFor(suite: Suite, tests: readonly string[]): { commands: TestCommand[]; unrun: string[] } {
  const shared = new Map<string, Invocation & { runner: string }>();
  const unrun = tests.filter((test) => {
    for (const { id, invoke } of suite.rowsOf(test)?.runners ?? []) {
      const invocation = invoke(test, suite.project);
      if (!invocation) continue;
      const key = JSON.stringify([id, invocation.cwd, invocation.argv]);
      const known = shared.get(key);
      if (known) known.selectors.push(...invocation.selectors);
      else shared.set(key, { ...invocation, runner: id });
      return false;
    }
    return true;
  });
  const commands = [...shared.values()].map(({ runner, cwd, argv, selectors, select }) => {
    const distinct = [...new Set(selectors)];
    return { runner, cwd: cwd || ".", argv: [...argv, ...(select?.(distinct) ?? distinct)] };
  });
  return { commands, unrun };
}

/** A command as a line for `sh -e` at the root. It gets no standard input, where the shell may be reading the next lines. */
export function shellLineOf({ cwd, argv }: TestCommand): string {
  const command = argv.map(shellWord).join(" ");
  return `${cwd === "." ? command : `(cd ${shellWord(`./${cwd}`)} && ${command})`} </dev/null`;
}
