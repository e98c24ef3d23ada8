// The functions of Cloudflare Pages: the scripts in a `functions` folder that export `onRequest` or `onRequestGet`.

import { displayUrl, type Framework, type Machine, tidyPath } from "../../../analysis/index.ts";
import { dirOf, isWithin } from "../../../base/files/paths.ts";
import type { CodeRef } from "../../../model/project-map.ts";
import { tests } from "../tests.ts";
import { exportRef } from "./shared/exported-code.ts";

const framework = "cloudflare-pages";
const FUNCTION_FILE = /(?:^|\/)functions\/(.+?)\.[jt]sx?$/;
const MIDDLEWARE_FILE = /(?:^|\/)functions\/(?:.*\/)?_middleware\.[jt]s$/;

/** The `_middleware` of each folder above a function, outermost first. */
function middlewareOver(machine: Machine, file: string): CodeRef[] {
  const above = machine.sources.matching(MIDDLEWARE_FILE).filter(({ path }) => isWithin(dirOf(path), file));
  return above
    .toSorted((a, b) => a.path.length - b.path.length)
    .flatMap(({ path }) => exportRef(machine, path, "onRequest") ?? []);
}

function readFiles(machine: Machine): void {
  const { sources } = machine;
  for (const { path: file, outline } of sources.matching(FUNCTION_FILE)) {
    const path = FUNCTION_FILE.exec(file)?.[1] ?? "";
    if (tests.isTestCode(file) || path.endsWith("_middleware")) continue;
    const url = displayUrl(tidyPath(path.replace(/(?:^|\/)index$/, "").replace(/\[\[(\w+)\]\]/, "[[...$1]]")));
    for (const [name] of outline.symbols ?? []) {
      const method = /^onRequest(Get|Head|Post|Put|Patch|Delete|Options|)$/.exec(name)?.[1]?.toUpperCase();
      if (method !== undefined)
        machine.served.push({
          as: "handler",
          method: method || "ALL",
          name,
          framework,
          file,
          url,
          guards: middlewareOver(machine, file),
        });
    }
  }
}

/** The descriptor. */
export const cloudflarePages: Framework = {
  id: framework,
  provides: "routes",
  urlSyntax: { parameters: ["[id]"] },
  readFiles,
};
