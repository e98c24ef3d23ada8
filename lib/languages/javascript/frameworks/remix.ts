// Remix: the route modules under app/routes.

import { type Framework, type Machine, nameOf } from "../../../analysis/index.ts";
import { dependencyOf } from "../../../analysis/resolve/packages.ts";
import { joinPath } from "../../../base/files/paths.ts";
import type { Workspace } from "../../../model/modules.ts";
import type { Findings } from "../../../model/project-map.ts";
import { dependents, readConfig, scriptAt } from "./shared/file-routes.ts";
import { addRouteModules, type Convention, routeModulesIn } from "./shared/route-modules.ts";

const framework = "remix";

function conventionOf(workspace: Workspace, flagged: boolean): Convention {
  if (dependencyOf(workspace, "remix-flat-routes")) return "hybrid";
  const isFirstVersion = /^\D*1\./.test(dependencyOf(workspace, "@remix-run/dev") ?? "") && !flagged;
  return isFirstVersion || dependencyOf(workspace, "@remix-run/v1-route-convention") ? "nested" : "flat";
}

function readFiles(machine: Machine, found: Findings): void {
  for (const workspace of dependents(machine, "@remix-run/dev", "@remix-run/react", "@remix-run/node")) {
    if (dependencyOf(workspace, "@react-router/dev")) continue;
    const { dir } = workspace;
    const classic = readConfig(machine, dir, "remix.config");
    const config = classic.file ? classic : readConfig(machine, dir, "vite.config").plugin("@remix-run/dev");
    const convention = conventionOf(workspace, config.get("future", "v2_routeConvention") === true);
    const appDir = joinPath(dir, nameOf(config.get("appDirectory")) ?? "app");
    const lister = config.get("routes") === undefined ? scriptAt(machine, joinPath(appDir, "routes")) : config.file;
    if (lister !== undefined && convention === "flat")
      found.gaps.push({ file: lister, line: null, reason: "the routes that this file defines are not listed" });
    const app = { framework, appDir, base: config.prefix(found, "basename") };
    addRouteModules(machine, found, app, routeModulesIn(machine, joinPath(appDir, "routes"), convention));
  }
}

/** The descriptor. */
export const remix: Framework = {
  id: framework,
  provides: "pages",
  urlSyntax: { parameters: [":id"], ignoresCase: true },
  readFiles,
};
