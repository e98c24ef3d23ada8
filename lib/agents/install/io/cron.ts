// The crontab line for the daily full scan. No crontab is ever read or written.
import { sha256 } from "../../../base/io/digest.ts";
import { selfCommand } from "../../../base/io/runtime.ts";
import { cronLine } from "../command-line.ts";
import { type InstallPlan, type InstallRequest, inheritedFlags } from "./request.ts";

const LOCK_SECONDS = "600";

/** Plans the line. Its minute comes from the project's path, so that several projects do not start at once. */
export function planCron(request: InstallRequest): InstallPlan {
  const { root } = request.project;
  const minute = Number.parseInt(sha256(root).slice(0, 8), 16) % 60;
  const scan = ["map", root, "--quiet", "--lock-timeout", LOCK_SECONDS, "--keep-baseline", ...inheritedFlags(request)];
  return { line: cronLine(minute, [...selfCommand("scripts/freshmap"), ...scan]), edits: [] };
}
