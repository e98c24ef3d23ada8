// Which frameworks a project's files use: where evaluation starts, and what is not read.

import type { ImportGraph } from "../../model/links.ts";
import type { Gap } from "../../model/project-map.ts";
import type { Sources } from "../../model/sources.ts";
import { unreadGap } from "../frameworks/unread.ts";
import { entriesOf } from "./entries.ts";
import { type Context, frameworksOf } from "./modules.ts";

/** The files to evaluate, and a gap for each use of a framework that has no reader. */
export function usageOf(sources: Sources, context: Context, graph: ImportGraph): { entries: string[]; gaps: Gap[] } {
  const gaps = sources
    .having("frameworks")
    .filter(({ path }) => !sources.languages.isTestCode(path) && !path.includes("migrations/"))
    .flatMap((file) =>
      frameworksOf(context, file)
        .filter(({ evaluate, readFiles }) => !evaluate && !readFiles)
        .map((framework) => unreadGap(framework, file.path)),
    );
  return { entries: entriesOf(sources, context, graph), gaps };
}
