// The frameworks that route by file name. Adding one takes its own module and a line here.

import { childOf } from "../base/files/paths.ts";
import { createMachine } from "../evaluate/machine.ts";
import { next } from "../frameworks/javascript/next.ts";
import { nuxt } from "../frameworks/javascript/nuxt.ts";
import type { Convention } from "../frameworks/javascript/shared/file-routes.ts";
import { sveltekit } from "../frameworks/javascript/sveltekit.ts";
import { dependencyOf } from "../languages/javascript/resolve/packages.ts";
import { isTestCode } from "../languages/list.ts";
import type { Sources } from "../model/sources.ts";
import type { Findings } from "./link.ts";
import type { Modules } from "./modules.ts";

const CONVENTIONS: readonly Convention[] = [next, sveltekit, nuxt];

const UNSUPPORTED = [
  "astro",
  "@remix-run/dev",
  "@react-router/dev",
  "@solidjs/start",
  "@tanstack/react-start",
  "expo-router",
];

/** The routes and pages that come from file names. */
export function findByConvention(sources: Sources, modules: Modules): Findings {
  const found: Findings = { routes: [], pages: [], models: [], gaps: [] };
  const machine = createMachine(sources, modules);
  for (const convention of CONVENTIONS) convention(machine, found);
  for (const workspace of modules.packages.all) {
    const file = childOf(workspace.dir, "package.json");
    for (const name of UNSUPPORTED) {
      if (dependencyOf(workspace, name) && !isTestCode(file))
        found.gaps.push({ file, line: null, reason: `uses ${name}, whose routes are not read` });
    }
  }
  return { ...found, gaps: [...found.gaps, ...machine.gaps] };
}
