// Next.js: the App Router and the Pages Router, for every app in the project.

import { childOf } from "../../base/files/paths.ts";
import type { Machine } from "../../evaluate/machine.ts";
import { nameOf } from "../../evaluate/text.ts";
import { displayUrl, tidyPath } from "../../evaluate/url.ts";
import { flatten } from "../../evaluate/values.ts";
import { isSurelyTest, isTestCode } from "../../languages/list.ts";
import { dependencyOf } from "../../languages/shared/packages.ts";
import type { Workspace } from "../../model/modules.ts";
import type { Findings } from "../../model/project-map.ts";
import type { Framework } from "../framework.ts";
import { appFolders, defaultLine, exportedMethods, filesUnder, readConfig } from "./shared/file-routes.ts";

const framework = "next";
const DEFAULT_EXTENSIONS = ["tsx", "ts", "jsx", "js"];

/** The URL segments of an App Router folder; undefined under a private folder. */
function appSegments(folders: readonly string[]): string[] | undefined {
  const segments: string[] = [];
  for (const folder of folders) {
    if (folder.startsWith("_")) return undefined;
    // An intercepting route answers for the URL that it points at: (.)photo, (..)photo, (...)photo.
    const [, marks = "", name = folder] = /^((?:\(\.{1,3}\))+)(.+)$/.exec(folder) ?? [];
    segments.length = marks === "(...)" ? 0 : Math.max(0, segments.length - (marks.split("(..)").length - 1));
    if (!/^\(.*\)$|^@/.test(name)) segments.push(name.replace(/%5F/gi, "_"));
  }
  return segments;
}

function declaresNothing({ manifest }: Workspace): boolean {
  return Object.keys(manifest.dependencies).length === 0;
}

/** Folders laid out as an app, where no package.json says what they are or an outer one holds Next for them. */
function impliedApps({ sources, modules }: Machine): string[] {
  const layouts = sources
    .matching(/app\/layout\./)
    .map(({ path }) => /^(?:(.*?)\/)??(?:src\/)?app\/layout\.[jt]sx?$/.exec(path)?.[1] ?? "");
  return ["", ...modules.packages.all.map(({ dir }) => dir), ...layouts].filter((dir) => {
    const around = modules.packages.around(childOf(dir, "-"));
    const hoisted =
      around.some((workspace) => dependencyOf(workspace, "next")) && (around[0]?.dir !== dir || layouts.includes(dir));
    return !isTestCode(`${dir}/`) && (hoisted || around.slice(0, 1).every(declaresNothing));
  });
}

/** Adds the routes and pages of every Next.js app. */
function readFiles(machine: Machine, found: Findings): void {
  const declared = appFolders(machine, "next.config", "next");
  const taken = new Set<string>();
  for (const dir of new Set([...declared, ...impliedApps(machine).sort()])) {
    // Next ignores src/app and src/pages when the folder is also at the top.
    const filesOf = (router: string): ReturnType<typeof filesUnder> => {
      const top = filesUnder(machine, childOf(dir, router)).filter(({ name }) => /\.(?:[jt]sx?|mdx?)$/.test(name));
      return (top.length > 0 ? top : filesUnder(machine, childOf(dir, `src/${router}`))).filter(
        ({ file }) => !taken.has(file),
      );
    };
    const [app, pages] = [filesOf("app"), filesOf("pages")];
    if (app.length + pages.length === 0) continue;
    const config = readConfig(machine, dir, "next.config");
    const base = config.prefix(found, "basePath");
    const listed = flatten(config.get("pageExtensions")).map(nameOf);
    const extensions = listed.includes(undefined) ? DEFAULT_EXTENSIONS : listed;
    const stemOf = (name: string): string | undefined => {
      const extension = extensions.find((each) => name.endsWith(`.${each}`));
      return extension && name.slice(0, -extension.length - 1);
    };
    const urlOf = (segments: string[]): string => displayUrl(tidyPath(base, ...segments));

    for (const { file, folders, name } of app) {
      const stem = stemOf(name);
      const segments = stem === "page" || stem === "route" ? appSegments(folders) : undefined;
      if (!segments) continue;
      taken.add(file);
      const url = urlOf(segments);
      if (stem === "page") found.pages.push({ url, file, framework });
      else
        for (const [method, line] of exportedMethods(machine, file, found))
          found.routes.push({ method, url, file, line, framework });
    }

    // Other tools have a pages folder too, so without a word of Next it takes Next's own special files to count.
    if (!declared.has(dir) && !pages.some(({ folders, name }) => folders[0] === "api" || name.startsWith("_app.")))
      continue;
    for (const { file, folders, name } of pages) {
      const stem = stemOf(name);
      if (!stem || isSurelyTest(name) || stem.endsWith(".d") || /^_(?:app|document|error|middleware)$/.test(stem))
        continue;
      taken.add(file);
      const url = urlOf(stem === "index" ? folders : [...folders, stem]);
      if (url === urlOf(["api"]) || folders[0] === "api")
        found.routes.push({ method: "ALL", url, file, line: defaultLine(machine, file), framework });
      else found.pages.push({ url, file, framework });
    }
  }
}

/** The descriptor. */
export const next: Framework = {
  id: "next",
  provides: "routes",
  urlSyntax: { parameters: ["[id]"], catchAllNeedsSegment: true },
  readFiles,
};
