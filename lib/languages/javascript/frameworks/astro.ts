// Astro: the pages and endpoints under src/pages, behind the middleware.

import { displayUrl, type Framework, type Machine, nameOf, tidyPath } from "../../../analysis/index.ts";
import { isSurelyTest } from "../../../analysis/test-files.ts";
import { joinPath } from "../../../base/files/paths.ts";
import type { Findings } from "../../../model/project-map.ts";
import { exportRef } from "./shared/exported-code.ts";
import { appFolders, filesUnder, readConfig, scriptAt } from "./shared/file-routes.ts";

const framework = "astro";
const SERVED = /^(.+)\.(?:(astro|md|mdx|markdown|html)|[jt]s)$/;

function readFiles(machine: Machine, found: Findings): void {
  for (const dir of appFolders(machine, "astro.config", "astro")) {
    const config = readConfig(machine, dir, "astro.config");
    const source = joinPath(dir, nameOf(config.get("srcDir")) ?? "src");
    const base = config.prefix(found, "base");
    const middleware = scriptAt(machine, joinPath(source, "middleware"), joinPath(source, "middleware/index"));
    const guards = [(middleware && exportRef(machine, middleware, "onRequest")) || []].flat();
    for (const { file, folders, name } of filesUnder(machine, joinPath(source, "pages"))) {
      const [, stem, isPage] = SERVED.exec(name) ?? [];
      if (!stem || isSurelyTest(name) || [...folders, name].some((each) => each.startsWith("_"))) continue;
      const route = {
        framework,
        file,
        url: displayUrl(tidyPath(base, ...folders, stem === "index" ? "" : stem)),
        guards,
      };
      machine.served.push({ as: isPage ? "page" : "methods", ...route });
      if (!isPage && machine.exportsOf(file).named("ALL"))
        machine.served.push({ as: "handler", method: "ALL", name: "ALL", ...route });
    }
  }
}

/** The descriptor. */
export const astro: Framework = {
  id: framework,
  provides: "pages",
  urlSyntax: { parameters: ["[id]"] },
  readFiles,
};
