// Vercel's functions: the scripts in the `api` folder at the top of a project.

import { displayUrl, type Framework, type Machine, tidyPath } from "../../../analysis/index.ts";
import { isSurelyTest } from "../../../analysis/test-files.ts";
import { dirOf, joinPath } from "../../../base/files/paths.ts";
import type { Findings } from "../../../model/project-map.ts";
import { HTTP_METHODS } from "../../../model/routing-names.ts";
import { tests } from "../tests.ts";
import { dependents, filesUnder } from "./shared/file-routes.ts";

const framework = "vercel";

function readFiles(machine: Machine, found: Findings): void {
  const configured = machine.sources
    .matching(/(?:^|\/)(?:vercel|now)\.json$/)
    .filter(({ path }) => !tests.isTestCode(path));
  const depending = dependents(machine, "@vercel/node", "@now/node", "vercel");
  // The folder may have a package.json of its own, for the functions' dependencies.
  const roots = [
    ...configured.map(({ path }) => dirOf(path)),
    ...depending.flatMap(({ dir }) => [dir, ...(/(?:^|\/)api$/.test(dir) ? [dirOf(dir)] : [])]),
  ];
  const taken = new Set(
    [...found.routes, ...machine.served.filter(({ as }) => as !== "page" && as !== "actions")].map(({ file }) => file),
  );
  for (const { file, folders, name } of [...new Set(roots)].flatMap((dir) =>
    filesUnder(machine, joinPath(dir, "api")),
  )) {
    const stem = /^(.+)(?<!\.d)\.(?:[cm]?js|tsx?)$/.exec(name)?.[1];
    if (!stem || taken.has(file) || isSurelyTest(name) || [...folders, name].some((each) => /^[_.]/.test(each)))
      continue;
    const route = { framework, file, url: displayUrl(tidyPath("api", ...folders, stem === "index" ? "" : stem)) };
    const { named } = machine.exportsOf(file);
    machine.served.push({ as: "methods", ...route });
    if (!HTTP_METHODS.some(named) && named("default")) machine.served.push({ as: "dispatcher", ...route });
  }
}

/** The descriptor. */
export const vercel: Framework = {
  id: framework,
  provides: "routes",
  urlSyntax: { parameters: ["[id]"] },
  readFiles,
};
