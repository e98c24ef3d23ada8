// Server actions: the exports of a "use server" module, and the functions that start with that directive.

import type { Machine } from "../../../../analysis/index.ts";
import type { EntryPoint } from "../../../../model/project-map.ts";
import { tests } from "../../tests.ts";
import { exportedCode } from "../shared/exported-code.ts";

/** The directive. */
export const USE_SERVER = "use server";

function exportedActions(machine: Machine, file: string, framework: string): EntryPoint[] {
  const { types = [], symbols = [] } = machine.sources.byPath.get(file)?.outline ?? {};
  const isType = (name: string): boolean =>
    types.some(([type]) => type === name) && !symbols.some(([each]) => each === name);
  return [...machine.exportsOf(file).names].flatMap(([exported, { line }]): EntryPoint[] => {
    const code = exportedCode(machine, file, exported);
    const name = exported === "default" ? (code.handled_by?.name ?? exported) : exported;
    return isType(exported) ? [] : [{ kind: "action", name, file, line, framework, ...code }];
  });
}

/** The project's server actions. */
export function serverActions(machine: Machine, framework: string): EntryPoint[] {
  return machine.sources.having("directives").flatMap(({ path: file, outline }) => {
    const marked = tests.isTestCode(file) ? [] : (outline.directives ?? []).filter(([text]) => text === USE_SERVER);
    const exported = marked.some(([, name]) => name === "") ? exportedActions(machine, file, framework) : [];
    const inline = marked.filter(([, name]) => name !== "" && !exported.some((each) => each.name === name));
    return [
      ...exported,
      ...inline.map(([, name, line]): EntryPoint => {
        return { kind: "action", name, file, line, framework, handled_by: { name, file, line, defined: true } };
      }),
    ];
  });
}
