// Expo Router: the screens under `app` with their layouts, and the handlers in `+api` files.

import { displayUrl, type Framework, type Machine, tidyPath } from "../../../analysis/index.ts";
import { isSurelyTest } from "../../../analysis/test-files.ts";
import { joinPath } from "../../../base/files/paths.ts";
import { dependents, filesUnder, layoutsAbove, ungrouped } from "./shared/file-routes.ts";

const framework = "expo-router";
const MODULE = /^(.+?)(\+api)?(?:\.(?:ios|android|native|web))?\.[jt]sx?$/;

function readFiles(machine: Machine): void {
  for (const { dir } of dependents(machine, "expo-router")) {
    const files = filesUnder(machine, joinPath(dir, "src/app"), joinPath(dir, "app"));
    const named = (stem: string) => files.filter(({ name }) => MODULE.exec(name)?.[1] === stem);
    const layoutsOf = layoutsAbove(machine, named("_layout"));
    const middleware = layoutsAbove(machine, named("+middleware"))([]);
    for (const { file, folders, name } of files) {
      const [, stem, isApi] = MODULE.exec(name) ?? [];
      if (!stem || stem === "_layout" || stem.startsWith("+") || isSurelyTest(name)) continue;
      const route = { framework, file, url: displayUrl(tidyPath(...ungrouped(folders, stem))) };
      if (isApi) machine.served.push({ as: "methods", ...route, guards: middleware });
      else if (machine.exportsOf(file).named("default"))
        machine.served.push({ as: "page", ...route, guards: layoutsOf(folders) });
    }
  }
}

/** The descriptor. */
export const expoRouter: Framework = {
  id: framework,
  provides: "pages",
  urlSyntax: { parameters: ["[id]"], catchAllNeedsSegment: true },
  readFiles,
};
