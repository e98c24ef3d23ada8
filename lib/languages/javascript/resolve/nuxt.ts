// What Nuxt resolves with no word in its config: its aliases, and the folders that it imports from.

import { dependencyOf } from "../../../analysis/resolve/packages.ts";
import { childOf, dirOf, joinPath } from "../../../base/files/paths.ts";
import type { AutoImports } from "../../../model/facts.ts";
import type { Packages } from "../../../model/modules.ts";
import type { Sources } from "../../../model/sources.ts";
import { namedAlias } from "../manifests/aliases.ts";
import { placeIn, type Tool } from "./build-configs.ts";

const CONFIG = /(?:^|\/)nuxt\.config\.[cm]?[jt]s$/;
const SOURCE_FOLDERS = ["components", "composables", "pages", "layouts", "utils"];

/** An app or a layer. All paths are the project's. */
interface Layer {
  dir: string;
  source: string;
  settings: AutoImports;
}

function layerAt(sources: Sources, dir: string, config: string | undefined): Layer {
  const settings = sources.byPath.get(config ?? "")?.outline.build?.autoImports?.[0] ?? {};
  const app = childOf(dir, "app");
  const isInApp =
    sources.byPath.has(`${app}/app.vue`) || SOURCE_FOLDERS.some((name) => sources.holds(`${app}/${name}`));
  const source = settings.source === undefined ? (isInApp ? app : dir) : placeIn({ home: dir }, settings.source);
  return { dir, source, settings };
}

function importsOf({ dir, source, settings }: Layer): AutoImports {
  const place = (path: string): string =>
    `/${/^(?:~~|@@)\//.test(path) ? joinPath(dir, path.slice(3)) : placeIn({ home: source }, path.replace(/^[~@]\//, ""))}`;
  const shared = ["~~/shared/utils", "~~/shared/types"];
  return {
    names: ["composables", "utils", "stores", ...shared, ...(settings.names ?? [])].map(place),
    server: ["~~/server/utils/**", "~/server/utils/**", ...shared].map(place),
    components: [
      ...(settings.components ?? []),
      ["components/global", "", true] as const,
      ["components", "", true] as const,
    ].map(([path, prefix, byPath]) => [place(path), prefix, byPath]),
  };
}

/** A tool for each Nuxt app and layer. An app and its layers import from each other. */
export function nuxtTools(sources: Sources, packages: Packages): Tool[] {
  const configs = new Map(sources.matching(CONFIG).map(({ path }) => [dirOf(path), path]));
  const depending = packages.all.filter((workspace) => dependencyOf(workspace, "nuxt") !== undefined);
  const dirs = new Set([...configs.keys(), ...depending.map(({ dir }) => dir)]);
  const layers = new Map([...dirs].map((dir) => [dir, layerAt(sources, dir, configs.get(dir))]));
  const byFolder = Map.groupBy(layers.values(), ({ dir }) => dirOf(dir));
  return [...layers.values()].map((app) => {
    const family = new Set([app]);
    for (const { dir, settings } of family) {
      const named = settings.layers?.map(
        (path) => packages.named(path, childOf(dir, "-"))?.dir ?? placeIn({ home: dir }, path),
      );
      const extended = named?.flatMap((path) => layers.get(path) ?? []) ?? [];
      for (const layer of [...extended, ...(byFolder.get(childOf(dir, "layers")) ?? [])]) family.add(layer);
    }
    const folders = {
      "~": app.source,
      "@": app.source,
      "~~": app.dir,
      "@@": app.dir,
      "#shared": childOf(app.dir, "shared"),
      "#server": childOf(app.dir, "server"),
    };
    const aliases = Object.entries(folders).flatMap(([key, dir]) =>
      namedAlias(key, [`/${dir}`, ...(key.length === 1 ? [`/${app.dir}`] : [])]),
    );
    return { file: childOf(app.dir, "nuxt"), home: app.dir, aliases, autoImports: [...family].map(importsOf) };
  });
}
