// The functions of Cloudflare Pages: the scripts in a `functions` folder that export `onRequest` or `onRequestGet`.

import { displayUrl, type Framework, handled, type Machine, tidyPath } from "../../../analysis/index.ts";
import { dirOf, isWithin } from "../../../base/files/paths.ts";
import type { CodeRef, Findings } from "../../../model/project-map.ts";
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

function readFiles(machine: Machine, found: Findings): void {
  const { sources } = machine;
  for (const { path: file, outline } of sources.matching(FUNCTION_FILE)) {
    const path = FUNCTION_FILE.exec(file)?.[1] ?? "";
    if (tests.isTestCode(file) || path.endsWith("_middleware")) continue;
    const url = displayUrl(tidyPath(path.replace(/(?:^|\/)index$/, "").replace(/\[\[(\w+)\]\]/, "[[...$1]]")));
    for (const [name, , line] of outline.symbols ?? []) {
      const method = /^onRequest(Get|Head|Post|Put|Patch|Delete|Options|)$/.exec(name)?.[1]?.toUpperCase();
      if (method === undefined) continue;
      const handled_by = { name, file, line, defined: true } as const;
      found.routes.push({
        method: method || "ALL",
        url,
        file,
        line,
        framework,
        ...handled(handled_by, middlewareOver(machine, file)),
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
