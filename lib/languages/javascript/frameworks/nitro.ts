// Nitro: the handlers under `api` and `routes`, behind those under `middleware`. Nuxt's server is one.

import type { Framework, Machine } from "../../../analysis/index.ts";
import { displayUrl, flatten, gapsOfPiece, nameOf, optionOf, textOf, tidyPath } from "../../../analysis/index.ts";
import { dependencyOf } from "../../../analysis/resolve/packages.ts";
import { isSurelyTest } from "../../../analysis/test-files.ts";
import { joinPath } from "../../../base/files/paths.ts";
import type { Findings } from "../../../model/project-map.ts";
import { exportRef } from "./shared/exported-code.ts";
import type { AppConfig } from "./shared/file-routes.ts";
import { appFolders, dependents, filesUnder, readConfig, ungrouped } from "./shared/file-routes.ts";

const HANDLER =
  /^(.+?)(?:\.(get|head|post|put|patch|delete|options|connect|trace))?(?:\.(?:dev|prod|prerender))?\.[cm]?[jt]sx?$/;

/** Adds the handlers of the server whose source is in a folder. */
export function addNitroRoutes(machine: Machine, framework: string, dir: string, base: string, api = "api"): void {
  const handlersIn = (folder: string) =>
    filesUnder(machine, joinPath(dir, folder)).flatMap((listed) => {
      const [, stem, method = "all"] = HANDLER.exec(listed.name) ?? [];
      return !stem || stem.endsWith(".d") || isSurelyTest(listed.name) ? [] : [{ ...listed, stem, method }];
    });
  const guards = handlersIn("middleware").flatMap(({ file }) => exportRef(machine, file) ?? []);
  for (const [folder, prefix] of Object.entries({ api, routes: "" })) {
    for (const { file, folders, stem, method } of handlersIn(folder)) {
      const url = displayUrl(tidyPath(base, prefix, ...ungrouped(folders, stem)));
      machine.served.push({ as: "handler", method: method.toUpperCase(), framework, file, url, guards });
    }
  }
}

/** Adds the handlers that a config lists under a key, as `{ route, method, handler }`. */
export function addListedHandlers(
  found: Findings,
  framework: string,
  config: AppConfig,
  key: string,
  base: string,
): void {
  for (const listed of flatten(config.get(key))) {
    const route = optionOf(listed, "route");
    if (!config.file || route === undefined || optionOf(listed, "middleware") === true) continue;
    const method = nameOf(optionOf(listed, "method"))?.toUpperCase() ?? "ALL";
    found.routes.push({
      method,
      url: displayUrl(tidyPath(base, textOf(route))),
      file: config.file,
      line: 1,
      framework,
    });
    found.gaps.push(...gapsOfPiece(textOf(route), "a handler's route", config.file, null));
  }
}

function readFiles(machine: Machine, found: Findings): void {
  const nuxtApps = new Set(dependents(machine, "nuxt", "@nuxt/kit").map(({ dir }) => dir));
  for (const dir of appFolders(machine, "nitro.config", "nitropack", "nitro")) {
    const config = readConfig(machine, dir, "nitro.config");
    const source = nameOf(config.get("serverDir") ?? config.get("srcDir"));
    // Other frameworks use Nitro only to build. Without a config of its own, it serves no folder but `server`.
    const workspace = machine.modules.packages.all.find((each) => each.dir === dir);
    const isAlone = config.file !== undefined || (workspace && !dependencyOf(workspace, "vite"));
    if (nuxtApps.has(dir)) continue;
    const [base, api] = [config.prefix(found, "baseURL"), config.prefix(found, "apiBaseURL") || undefined];
    addNitroRoutes(machine, "nitro", joinPath(dir, source ?? (isAlone ? "" : "server")), base, api);
    addListedHandlers(found, "nitro", config, "handlers", base);
  }
}

/** The descriptor. */
export const nitro: Framework = {
  id: "nitro",
  provides: "routes",
  urlSyntax: { parameters: ["[id]"] },
  readFiles,
};
