// The commands that pyproject.toml installs.

import { type Framework, handled, type Machine } from "../../../analysis/index.ts";
import type { CodeRef, Findings } from "../../../model/project-map.ts";
import { tests } from "../tests.ts";

/** The function that `package.module:name` names. Its module may only import it. */
function targetOf({ modules, sources }: Machine, from: string, target: string): CodeRef | undefined {
  const [, module = "", name = ""] = /^\s*([\w.]+)\s*:\s*([\w.]+)/.exec(target) ?? [];
  const resolved = module ? modules.resolve(from, module) : undefined;
  const [file] = typeof resolved === "object" ? resolved : [];
  if (file === undefined) return undefined;
  const [, kind, line = 1] = sources.byPath.get(file)?.outline.symbols?.find(([each]) => each === name) ?? [];
  return { name, file, line, ...(kind === "function" && { defined: true }) };
}

function readFiles(machine: Machine, found: Findings): void {
  for (const { path: file, outline } of machine.sources.matching(/(?:^|\/)pyproject\.toml$/)) {
    for (const [name, target] of tests.isTestCode(file) ? [] : Object.entries(outline.package?.scripts ?? {})) {
      const handler = targetOf(machine, file, target);
      const site = { file: handler?.file ?? file, line: handler?.line ?? 1 };
      found.entry_points.push({ kind: "command", name, ...site, framework: "pyproject", ...handled(handler) });
    }
  }
}

/** The descriptor. */
export const scripts: Framework = { id: "pyproject", provides: "entry points", readFiles };
