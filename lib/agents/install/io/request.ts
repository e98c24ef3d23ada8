// What every installation target is given, and what it returns.
import type { Skipped } from "../../../base/files/skipped.ts";
import { hasOwnStateDir, type Project } from "../../../base/io/project.ts";
import type { Lang } from "../../../base/text.ts";
import { chooseSections } from "../../../render/section-names.ts";
import type { Edit } from "./edits.ts";

/** An installation, checked. */
export interface InstallRequest {
  project: Project;
  /** The real path of the map, unless it is the default. */
  output: string | undefined;
  budget: number | undefined;
  sections: readonly string[] | undefined;
  lang: Lang | undefined;
  remove: boolean;
}

/** What an installation would do. */
export interface InstallPlan {
  /** What the host, git or cron will run. */
  line: string;
  edits: Edit[];
  /** Changes to freshmap's own state, which come first. */
  notes?: Edit[];
  /** The hooks that were left alone, and why. */
  skipped?: Skipped[];
}

/** The places besides the root that the installed command must be told, by flag. */
export function chosenPaths({ project, output }: InstallRequest): [flag: string, path: string][] {
  const paths: [string, string][] = output === undefined ? [] : [["--output", output]];
  if (hasOwnStateDir(project)) paths.push(["--state-dir", project.stateDir]);
  return paths;
}

/** The flags that the installed command inherits. `spell` gives a path as that command must name it. */
export function inheritedFlags(request: InstallRequest, spell: (path: string) => string = (path) => path): string[] {
  const { budget, sections, lang } = request;
  return [
    ...chosenPaths(request).flatMap(([flag, path]) => [flag, spell(path)]),
    ...(budget === undefined ? [] : ["--budget", String(budget)]),
    ...(sections === undefined ? [] : ["--sections", chooseSections(sections).join(",")]),
    ...(lang === undefined ? [] : ["--lang", lang]),
  ];
}
