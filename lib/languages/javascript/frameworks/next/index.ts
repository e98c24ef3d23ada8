// Next.js: the App Router and the Pages Router, for every app in the project.

import { displayUrl, type Framework, flatten, type Machine, nameOf, tidyPath } from "../../../../analysis/index.ts";
import { dependencyOf } from "../../../../analysis/resolve/packages.ts";
import { isSurelyTest } from "../../../../analysis/test-files.ts";
import { childOf } from "../../../../base/files/paths.ts";
import type { FileRoute } from "../../../../model/links.ts";
import type { Workspace } from "../../../../model/modules.ts";
import type { CodeRef, Findings } from "../../../../model/project-map.ts";
import { tests } from "../../tests.ts";
import { exportRef } from "../shared/exported-code.ts";
import type { Listed } from "../shared/file-routes.ts";
import { appFolders, filesUnder, layoutsAbove, readConfig } from "../shared/file-routes.ts";
import { USE_SERVER } from "../shared/served.ts";
import { metadataPath } from "./metadata.ts";
import { middlewareOf } from "./middleware.ts";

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
    return !tests.isTestCode(`${dir}/`) && (hoisted || around.slice(0, 1).every(declaresNothing));
  });
}

/** One app's settings. */
interface App {
  /** A file's name without its extension, if that is one of `pageExtensions`. */
  stemOf(name: string): string | undefined;
  /** The row for a file at a path, behind the middleware and these layouts. */
  at(file: string, segments: readonly string[], layouts?: readonly CodeRef[]): FileRoute;
}

function appIn(machine: Machine, found: Findings, dir: string, isInSrc: boolean): App {
  const config = readConfig(machine, dir, "next.config");
  const base = config.prefix(found, "basePath");
  const listed = flatten(config.get("pageExtensions")).map(nameOf);
  const extensions = listed.includes(undefined) ? DEFAULT_EXTENSIONS : listed;
  const middlewareAt = middlewareOf(machine, isInSrc ? childOf(dir, "src") : dir, extensions);
  return {
    stemOf(name) {
      const extension = extensions.find((each) => name.endsWith(`.${each}`));
      return extension && name.slice(0, -extension.length - 1);
    },
    at(file, segments, layouts = []) {
      const guards = [...middlewareAt(tidyPath(...segments)), ...layouts];
      return { framework, file, url: displayUrl(tidyPath(base, ...segments)), guards };
    },
  };
}

/** Adds what the App Router serves, and returns those files. */
function readAppRouter(machine: Machine, { stemOf, at }: App, files: readonly Listed[]): string[] {
  const layouts = files.filter(({ name }) => /^(?:layout|template)$/.test(stemOf(name) ?? ""));
  const layoutsOf = layoutsAbove(machine, layouts);
  return files.flatMap(({ file, folders, name }) => {
    const stem = stemOf(name);
    const segments = stem ? appSegments(folders) : undefined;
    if (!stem || !segments) return [];
    const metadata = metadataPath(machine, file, folders, stem);
    if (stem === "page") machine.served.push({ as: "page", ...at(file, segments, layoutsOf(folders)) });
    else if (stem === "route") machine.served.push({ as: "methods", ...at(file, segments) });
    else if (metadata) machine.served.push({ as: "handler", method: "GET", ...at(file, [...segments, metadata]) });
    else return [];
    return file;
  });
}

/** Adds what the Pages Router serves, and returns those files. */
function readPagesRouter(machine: Machine, { stemOf, at }: App, files: readonly Listed[]): string[] {
  const shell = ["_document", "_app"].flatMap((stem) =>
    files.filter(({ folders, name }) => folders.length === 0 && stemOf(name) === stem),
  );
  const layouts = shell.flatMap(({ file }) => exportRef(machine, file) ?? []);
  return files.flatMap(({ file, folders, name }) => {
    const stem = stemOf(name);
    if (!stem || isSurelyTest(name) || stem.endsWith(".d") || /^_(?:app|document|error|middleware)$/.test(stem))
      return [];
    const segments = stem === "index" ? folders : [...folders, stem];
    if (segments[0] === "api") machine.served.push({ as: "dispatcher", ...at(file, segments) });
    else machine.served.push({ as: "page", ...at(file, segments, layouts) });
    return file;
  });
}

/** Adds the routes, pages and server actions of every Next.js app. */
function readFiles(machine: Machine, found: Findings): void {
  const declared = appFolders(machine, "next.config", "next");
  const taken = new Set<string>();
  for (const dir of new Set([...declared, ...impliedApps(machine).sort()])) {
    // Next ignores src/app and src/pages when the folder is also at the top.
    const filesOf = (router: string): Listed[] => {
      const top = filesUnder(machine, childOf(dir, router)).filter(({ name }) => /\.(?:[jt]sx?|mdx?)$/.test(name));
      return (top.length > 0 ? top : filesUnder(machine, childOf(dir, `src/${router}`))).filter(
        ({ file }) => !taken.has(file),
      );
    };
    const [appFiles, pages] = [filesOf("app"), filesOf("pages")];
    if (appFiles.length + pages.length === 0) continue;
    const app = appIn(machine, found, dir, (pages[0] ?? appFiles[0])?.file.startsWith(childOf(dir, "src/")) === true);
    // Other tools have these folders too, so without a word of Next it takes Next's own special files to count.
    const hasPages =
      declared.has(dir) || pages.some(({ folders, name }) => folders[0] === "api" || name.startsWith("_app."));
    const hasApp = declared.has(dir) || appFiles.some(({ name }) => /^(?:page|route|layout)\./.test(name));
    for (const file of readAppRouter(machine, app, hasApp ? appFiles : [])) taken.add(file);
    for (const file of readPagesRouter(machine, app, hasPages ? pages : [])) taken.add(file);
  }
  for (const { path: file } of machine.sources.having("directives"))
    if (!tests.isTestCode(file))
      machine.served.push({ as: "actions", framework: declared.size + taken.size > 0 ? framework : "react", file });
}

/** The descriptor. */
export const next: Framework = {
  id: "next",
  provides: "routes",
  urlSyntax: { parameters: ["[id]"], catchAllNeedsSegment: true },
  directives: [USE_SERVER],
  readFiles,
};
