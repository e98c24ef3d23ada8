// What `check` reports, and the interface of a rule.
import type { Site } from "../model/project-map.ts";
import type { Comparison, Version } from "./comparison.ts";

/** An error fails the check. */
export type Severity = "error" | "warning";

/** One thing that is wrong. `file` and `line` are the place to mend, and `cause` is the change that did it. */
export interface Finding extends Site {
  rule: string;
  severity: Severity;
  message: string;
  cause: Site | null;
}

/** What a rule finds. One that rests on a `guess` is a warning, whatever its rule. */
export interface Problem extends Site {
  message: string;
  cause?: Site | undefined;
  guess?: boolean | undefined;
}

/** A rule. */
export interface Rule {
  name: string;
  severity: Severity;
  /** What it finds, as a sentence. */
  description: string;
  /** What a change has broken. Whatever was broken before it is left out. */
  ofChange?(comparison: Comparison): Problem[] | Promise<Problem[]>;
  /** What is wrong in one version, for `--all`. These are warnings. */
  ofTree?(version: Version): Problem[] | Promise<Problem[]>;
}

/** Only the place of something that has one. */
export function siteOf({ file, line }: Site): Site {
  return { file, line };
}
