// Waits on the clock that files' stamps go by.
import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { stampOf } from "../../lib/base/files/stamp.ts";
import { until } from "./run.ts";

/** Waits until no stamp in a folder is racy. That takes up to three seconds if a time falls on a whole second. */
export function untilAged(root) {
  const statuses = ["", ...readdirSync(root, { recursive: true })].map((path) => lstatSync(join(root, path)));
  return until(() => statuses.every((status) => !stampOf(status, Date.now()).racy), "stamps to age");
}
