// What `check` answers, from which every format is drawn.
import type { Site } from "../model/project-map.ts";
import type { Reaches } from "../query/impact/impact.ts";
import type { Finding } from "./finding.ts";

/** A route that a change has added or removed, or whose access it has changed. */
export interface RouteChange extends Site {
  change: "added" | "removed" | "changed";
  method: string;
  url: string;
  /** Its access before and after, where it existed. */
  was: string | null;
  access: string | null;
}

/** The findings, and what the change reaches. Nothing is reached with `--all`. */
export interface Verdict extends Reaches {
  /** What the work tree was compared with, and the commit from which the change is counted. */
  ref: string | null;
  commit: string | null;
  /** The other side of `--with`. */
  with: string | null;
  /** The files that changed, or with `--all` none. */
  changed_files: string[];
  /** How many findings there are of each severity, before any limit. */
  errors: number;
  warnings: number;
  findings: Finding[];
  route_changes: RouteChange[];
  /** Why the findings may be incomplete. */
  unchecked: string[];
  /** That, and why what the change reaches may be. */
  caveats: string[];
}
