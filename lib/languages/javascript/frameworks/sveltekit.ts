// SvelteKit: `+page` files are pages, `+server` files and form actions are routes.

import { displayUrl, type Framework, type Machine, nameOf, tidyPath, type Value } from "../../../analysis/index.ts";
import { joinPath } from "../../../base/files/paths.ts";
import type { CodeRef, Findings } from "../../../model/project-map.ts";
import { tests } from "../tests.ts";
import { exportRef } from "./shared/exported-code.ts";
import type { Listed } from "./shared/file-routes.ts";
import { appFolders, filesUnder, readConfig, scriptAt } from "./shared/file-routes.ts";

const framework = "sveltekit";

/** `[x+2e]` and `[u+d55c]` spell characters that a file name cannot hold. */
function decodeFolder(folder: string): string {
  return folder.replace(/\[[xu]\+([0-9a-f]{2,5})\]/gi, (_, hex: string) =>
    String.fromCodePoint(Number.parseInt(hex, 16)),
  );
}

/** An app's options: those that vite.config gives to the plugin, or else those under `kit` in svelte.config. */
function readOptions(
  machine: Machine,
  dir: string,
  found: Findings,
): { base: string; files(...keys: string[]): Value } {
  const plugin = readConfig(machine, dir, "vite.config").plugin("@sveltejs/kit/vite");
  const config = readConfig(machine, dir, "svelte.config");
  const inPlugin = plugin.get("paths", "base") !== undefined;
  return {
    base: inPlugin ? plugin.prefix(found, "paths", "base") : config.prefix(found, "kit", "paths", "base"),
    files: (...keys) => plugin.get("files", ...keys) ?? config.get("kit", "files", ...keys),
  };
}

/** Returns the function that gives what runs for a page: the layouts above it, and their `load` functions and its own. */
function loadersIn(machine: Machine, files: readonly Listed[]): (folders: readonly string[]) => CodeRef[] {
  const byFolder = Map.groupBy(files, ({ folders }) => folders.join("/"));
  const refsIn = (folders: readonly string[], wanted: RegExp): CodeRef[] =>
    (byFolder.get(folders.join("/")) ?? [])
      .filter(({ name }) => wanted.test(name))
      .flatMap(({ file }) => exportRef(machine, file, file.endsWith(".svelte") ? "default" : "load") ?? []);
  return (folders) => [
    ...["", ...folders].flatMap((_, depth) => refsIn(folders.slice(0, depth), /^\+layout[.@]/)),
    ...refsIn(folders, /^\+page\.(?:server\.)?[jt]s$/),
  ];
}

function readApp(machine: Machine, dir: string, found: Findings): void {
  const options = readOptions(machine, dir, found);
  const source = nameOf(options.files("src")) ?? "src";
  const files = filesUnder(machine, joinPath(dir, nameOf(options.files("routes")) ?? `${source}/routes`));
  const hooks = scriptAt(machine, joinPath(dir, nameOf(options.files("hooks", "server")) ?? `${source}/hooks.server`));
  const guards = [hooks && exportRef(machine, hooks, "handle")].flatMap((each) => each || []);
  const loaders = loadersIn(machine, files);
  for (const { file, folders, name } of files) {
    const segments = folders.filter((folder) => !/^\(.*\)$/.test(folder)).map(decodeFolder);
    const route = { framework, file, url: displayUrl(tidyPath(options.base, ...segments)), guards };
    const addExport = (exported: string, method: string): void => {
      if (machine.exportsOf(file).named(exported))
        machine.served.push({ as: "handler", method, name: exported, ...route });
    };
    if (/^\+page(?:@.*)?\.(?:svelte|md|svx)$/.test(name))
      machine.served.push({ as: "page", ...route, guards: [...guards, ...loaders(folders)] });
    else if (/^\+page\.server\.[jt]s$/.test(name)) addExport("actions", "POST");
    else if (/^\+server\.[jt]s$/.test(name)) {
      machine.served.push({ as: "methods", ...route });
      addExport("QUERY", "QUERY");
      addExport("fallback", "ALL");
    }
  }
}

/** Adds the routes and pages of every SvelteKit app. */
function readFiles(machine: Machine, found: Findings): void {
  const apps = appFolders(machine, "svelte.config", "@sveltejs/kit");
  // No other framework names files so, which makes them proof enough.
  for (const { path } of machine.sources.matching(/\/\+/)) {
    const dir = /^(?:(.*?)\/)??src\/routes\/(?:.*\/)?\+(?:page\.svelte|server\.[jt]s)$/.exec(path);
    if (dir && !tests.isTestCode(`${dir[1] ?? ""}/`)) apps.add(dir[1] ?? "");
  }
  for (const dir of apps) readApp(machine, dir, found);
}

/** The descriptor. */
export const sveltekit: Framework = {
  id: "sveltekit",
  provides: "routes",
  urlSyntax: { parameters: ["[id]"] },
  readFiles,
};
