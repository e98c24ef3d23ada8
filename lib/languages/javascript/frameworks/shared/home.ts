// Tells apart the applications of a monorepo.
import type { Machine } from "../../../../analysis/index.ts";
import type { Site } from "../../../../model/project-map.ts";

/** The folder of the package that some code is in. */
export function homeOf({ modules }: Machine, { file }: Pick<Site, "file">): string | undefined {
  return modules.packages.around(file)[0]?.dir;
}
