// The functions of Cloudflare Pages: the scripts in a `functions` folder that export `onRequest` or `onRequestGet`.

import { displayUrl, type Framework, type Machine, tidyPath } from "../../../analysis/index.ts";
import type { Findings } from "../../../model/project-map.ts";
import { tests } from "../tests.ts";

const framework = "cloudflare-pages";
const FUNCTION_FILE = /(?:^|\/)functions\/(.+?)\.[jt]sx?$/;

function readFiles({ sources }: Machine, found: Findings): void {
  for (const { path: file, outline } of sources.matching(FUNCTION_FILE)) {
    const path = FUNCTION_FILE.exec(file)?.[1] ?? "";
    if (tests.isTestCode(file) || path.endsWith("_middleware")) continue;
    const url = displayUrl(tidyPath(path.replace(/(?:^|\/)index$/, "").replace(/\[\[(\w+)\]\]/, "[[...$1]]")));
    for (const [name, , line] of outline.symbols ?? []) {
      const method = /^onRequest(Get|Head|Post|Put|Patch|Delete|Options|)$/.exec(name)?.[1]?.toUpperCase();
      if (method === undefined) continue;
      const handled_by = { name, file, line, defined: true } as const;
      found.routes.push({ method: method || "ALL", url, file, line, framework, handled_by });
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
