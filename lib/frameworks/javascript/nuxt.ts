// Nuxt: pages, and the handlers under server/api and server/routes.

import { dirOf, joinPath } from "../../base/files/paths.ts";
import type { Machine } from "../../evaluate/machine.ts";
import { nameOf } from "../../evaluate/text.ts";
import { displayUrl, tidyPath } from "../../evaluate/url.ts";
import { isSurelyTest } from "../../languages/list.ts";
import type { Findings } from "../../model/project-map.ts";
import type { Framework } from "../framework.ts";
import { appFolders, defaultLine, filesUnder, readConfig } from "./shared/file-routes.ts";

const framework = "nuxt";
const HANDLER = /^(.+?)(?:\.(get|head|post|put|patch|delete|options|connect|trace))?(?:\.(?:dev|prod))?\.[cm]?[jt]sx?$/;
const PAGE = /^(.+?)(?:\.(?:client|server))?\.(?:vue|[jt]sx)$/;

/** Adds the routes and pages of every Nuxt app. */
function readFiles(machine: Machine, found: Findings): void {
  const apps = appFolders(machine, "nuxt.config", "nuxt");
  for (const dir of apps) {
    const config = readConfig(machine, dir, "nuxt.config");
    // A layer is served by the app that it lies in.
    const host = [...apps].find((app) => dirOf(dir) === joinPath(app, "layers"));
    const pages = nameOf(config.get("dir", "pages")) ?? "pages";
    const base = (host === undefined ? config : readConfig(machine, host, "nuxt.config")).prefix(
      found,
      "app",
      "baseURL",
    );
    const source = nameOf(config.get("srcDir"));
    const urlOf = (folders: string[], stem: string): string => {
      const segments = [...folders, stem === "index" ? "" : stem].filter((segment) => !/^\(.*\)$/.test(segment));
      return displayUrl(tidyPath(base, ...segments));
    };
    const firstFilled = (...folders: (string | undefined)[]): ReturnType<typeof filesUnder> =>
      folders
        .map((folder) => (folder === undefined ? [] : filesUnder(machine, joinPath(dir, folder))))
        .find((files) => files.length > 0) ?? [];

    for (const { file, folders, name } of firstFilled(source && `${source}/${pages}`, `app/${pages}`, pages)) {
      const stem = PAGE.exec(name)?.[1];
      if (stem && !name.startsWith("-") && !isSurelyTest(name))
        found.pages.push({ url: urlOf(folders, stem), file, framework });
    }
    for (const { file, folders, name } of firstFilled(
      nameOf(config.get("serverDir")),
      "server",
      source && `${source}/server`,
    )) {
      const [, stem, method = "all"] = HANDLER.exec(name) ?? [];
      if (!stem || stem.endsWith(".d") || isSurelyTest(name) || (folders[0] !== "api" && folders[0] !== "routes"))
        continue;
      const url = urlOf(folders.slice(folders[0] === "api" ? 0 : 1), stem);
      found.routes.push({ method: method.toUpperCase(), url, file, line: defaultLine(machine, file), framework });
    }
  }
}

/** The descriptor. */
export const nuxt: Framework = {
  id: "nuxt",
  provides: "routes",
  urlSyntax: { parameters: ["[id]"], pageParameters: ["[id]", "_id"] },
  readFiles,
};
