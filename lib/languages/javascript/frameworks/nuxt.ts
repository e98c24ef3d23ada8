// Nuxt: pages with their middleware and layouts, and the server's handlers.

import type { Framework, Machine, Value } from "../../../analysis/index.ts";
import {
  bounded,
  displayUrl,
  evaluate,
  flatten,
  nameOf,
  optionOf,
  runModule,
  spellingOf,
  tidyPath,
} from "../../../analysis/index.ts";
import { isSurelyTest } from "../../../analysis/test-files.ts";
import { dirOf, joinPath } from "../../../base/files/paths.ts";
import type { Expr } from "../../../model/program.ts";
import type { CodeRef, Findings } from "../../../model/project-map.ts";
import { addListedHandlers, addNitroRoutes } from "./nitro.ts";
import { exportRef } from "./shared/exported-code.ts";
import { appFolders, filesUnder, type Listed, readConfig, ungrouped } from "./shared/file-routes.ts";

const framework = "nuxt";
const PAGE = /^(.+?)(?:\.(?:client|server))?\.(?:vue|m?[jt]sx?)$/;

/** What a page gives to `definePageMeta`. */
function metaOf(machine: Machine, file: string): Value {
  for (const statement of machine.programOf(file)) {
    const call = statement[0] === "do" && Array.isArray(statement[1]) ? statement[1] : undefined;
    if (call?.[0] === "call" && spellingOf(call[1]) === "definePageMeta")
      return bounded(machine, file, () => evaluate(machine, runModule(machine, file).scope, call[2][0] as Expr));
  }
  return undefined;
}

function kebab(name: string): string {
  return name.replace(/([a-z\d])([A-Z])/g, "$1-$2").toLowerCase();
}

/** Returns the function that gives the code in a folder by the name that pages know it under. */
function namedIn(machine: Machine, files: readonly Listed[]): (wanted: (name: string) => boolean) => CodeRef[] {
  const named = files.map(({ file, folders, name }) => ({
    file,
    name: kebab(
      ungrouped(folders, name.replace(/\.\w+$/, ""))
        .filter(Boolean)
        .join("-"),
    ),
  }));
  return (wanted) => named.filter(({ name }) => wanted(name)).flatMap(({ file }) => exportRef(machine, file) ?? []);
}

function addPages(machine: Machine, base: string, folder: (kind: string) => Listed[]): void {
  const pages = folder("pages").flatMap(({ file, folders, name }) => {
    const stem = PAGE.exec(name)?.[1];
    // `child@side.vue` is a named view of the page `child.vue`.
    if (!stem || /^-|.@|\.d$/.test(stem) || isSurelyTest(name)) return [];
    return [{ file, folders, stem, id: [...folders, stem].join("/"), meta: metaOf(machine, file) }];
  });
  const [middleware, layouts] = [namedIn(machine, folder("middleware")), namedIn(machine, folder("layouts"))];
  const global = middleware((name) => name.endsWith(".global"));
  for (const { file, folders, stem, id, meta } of pages) {
    // A page with the name of a folder is drawn around the pages in it.
    const parents = pages.filter((other) => id.startsWith(`${other.id}/`)).sort((a, b) => a.id.length - b.id.length);
    const metas = [...parents.map((parent) => parent.meta), meta];
    const asked = metas.flatMap((each) => flatten(optionOf(each, "middleware"))).flatMap((each) => nameOf(each) ?? []);
    const layout = metas.map((each) => optionOf(each, "layout")).findLast((each) => each !== undefined) ?? "default";
    const guards = [
      ...global,
      ...asked.flatMap((wanted) => middleware((name) => name === kebab(wanted))),
      ...layouts((name) => name === nameOf(layout)),
      ...parents.flatMap((parent) => exportRef(machine, parent.file) ?? []),
    ];
    const urlFor = (path: Value): string | undefined => (nameOf(path)?.startsWith("/") ? nameOf(path) : undefined);
    const own =
      urlFor(optionOf(meta, "path")) ?? tidyPath(...ungrouped(folders, stem).filter((each) => each !== "index"));
    for (const path of [own, ...flatten(optionOf(meta, "alias")).flatMap((alias) => urlFor(alias) ?? [])])
      machine.served.push({ as: "page", framework, file, url: displayUrl(tidyPath(base, path)), guards });
  }
}

/** Adds the routes and pages of every Nuxt app. */
function readFiles(machine: Machine, found: Findings): void {
  const apps = appFolders(machine, "nuxt.config", "nuxt");
  for (const dir of apps) {
    const config = readConfig(machine, dir, "nuxt.config");
    // A layer is served by the app that it lies in.
    const host = [...apps].find((app) => dirOf(dir) === joinPath(app, "layers"));
    const served = host === undefined ? config : readConfig(machine, host, "nuxt.config");
    const base = served.prefix(found, "app", "baseURL");
    const source = nameOf(config.get("srcDir"));
    const within = (...folders: (string | undefined)[]): string[] =>
      folders.flatMap((folder) => (folder === undefined ? [] : joinPath(dir, folder)));

    addPages(machine, base, (kind) => {
      const name = nameOf(config.get("dir", kind)) ?? kind;
      return filesUnder(machine, ...within(source && `${source}/${name}`, `app/${name}`, name));
    });
    const servers = within(nameOf(config.get("serverDir")), "server", source && `${source}/server`);
    const server = servers.find((each) => machine.sources.holds(each));
    if (server !== undefined) addNitroRoutes(machine, framework, server, base);
    addListedHandlers(found, framework, config, "serverHandlers", base);
  }
}

/** The descriptor. */
export const nuxt: Framework = {
  id: "nuxt",
  provides: "routes",
  urlSyntax: { parameters: ["[id]"], pageParameters: ["[id]", "_id", ":id"] },
  calls: { definePageMeta: /^definePageMeta$/ },
  readFiles,
};
