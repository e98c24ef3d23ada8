// SvelteKit: `+page` files are pages, `+server` files and form actions are routes.

import { joinPath } from "../../base/files/paths.ts";
import type { Machine } from "../../evaluate/machine.ts";
import { nameOf } from "../../evaluate/text.ts";
import { displayUrl, tidyPath } from "../../evaluate/url.ts";
import { isTestCode } from "../../languages/list.ts";
import type { Findings } from "../../model/project-map.ts";
import type { Framework } from "../framework.ts";
import { appFolders, exportedMethods, filesUnder, readConfig } from "./shared/file-routes.ts";

const framework = "sveltekit";

/** `[x+2e]` and `[u+d55c]` spell characters that a file name cannot hold. */
function decodeFolder(folder: string): string {
  return folder.replace(/\[[xu]\+([0-9a-f]{2,5})\]/gi, (_, hex: string) =>
    String.fromCodePoint(Number.parseInt(hex, 16)),
  );
}

/** Adds the routes and pages of every SvelteKit app. */
function readFiles(machine: Machine, found: Findings): void {
  const apps = appFolders(machine, "svelte.config", "@sveltejs/kit");
  // No other framework names files so, which makes them proof enough.
  for (const { path } of machine.sources.matching(/\/\+/)) {
    const dir = /^(?:(.*?)\/)??src\/routes\/(?:.*\/)?\+(?:page\.svelte|server\.[jt]s)$/.exec(path);
    if (dir && !isTestCode(`${dir[1] ?? ""}/`)) apps.add(dir[1] ?? "");
  }
  for (const dir of apps) {
    const config = readConfig(machine, dir, "svelte.config");
    const base = config.prefix(found, "kit", "paths", "base");
    for (const { file, folders, name } of filesUnder(
      machine,
      joinPath(dir, nameOf(config.get("kit", "files", "routes")) ?? "src/routes"),
    )) {
      const url = displayUrl(tidyPath(base, ...folders.filter((folder) => !/^\(.*\)$/.test(folder)).map(decodeFolder)));
      const addExport = (exported: string, method: string): void => {
        const line = machine.exportsOf(file).names.get(exported)?.line;
        if (line !== undefined) found.routes.push({ method, url, file, line, framework });
      };
      if (/^\+page(?:@.*)?\.(?:svelte|md|svx)$/.test(name)) found.pages.push({ url, file, framework });
      else if (/^\+page\.server\.[jt]s$/.test(name)) addExport("actions", "POST");
      else if (/^\+server\.[jt]s$/.test(name)) {
        for (const [method, line] of exportedMethods(machine, file, found))
          found.routes.push({ method, url, file, line, framework });
        addExport("fallback", "ALL");
      }
    }
  }
}

/** The descriptor. */
export const sveltekit: Framework = {
  id: "sveltekit",
  provides: "routes",
  urlSyntax: { parameters: ["[id]"] },
  readFiles,
};
