// The commands that a package.json installs, each at its source file where that can be found.

import type { Framework, Machine } from "../../../analysis/index.ts";
import type { Findings } from "../../../model/project-map.ts";
import { targetPaths } from "../resolve/entries.ts";
import { tests } from "../tests.ts";
import { scriptAt } from "./shared/file-routes.ts";

const framework = "npm";

function readFiles(machine: Machine, found: Findings): void {
  for (const workspace of machine.modules.packages.all.filter(({ file }) => !tests.isTestCode(file))) {
    for (const [name, target] of workspace.entries.bins ?? []) {
      const [file = workspace.file] = targetPaths(workspace, [target]).flatMap((path) =>
        machine.sources.byPath.has(path)
          ? path
          : (scriptAt(machine, path.replace(/\.[cm]?js$/, ""), `${path}/index`) ?? []),
      );
      found.entry_points.push({ kind: "command", name, file, line: 1, framework });
    }
  }
}

/** The descriptor. */
export const bins: Framework = { id: framework, provides: "entry points", readFiles };
