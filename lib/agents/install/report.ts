// The result of `install`, and what a person at a terminal is shown.
import type { Skipped } from "../../base/files/skipped.ts";
import { printable } from "../../base/text.ts";
import { HOSTS } from "../hosts/list.ts";

/** What freshmap can be wired into. */
export const TARGETS = [...HOSTS.map(({ id }) => id), "git", "cron"] as const;

/** One of them. */
export type Target = (typeof TARGETS)[number];

/** What each target may write, from the root. `orchestrate` flags a step if that is protected. */
export const INSTALL_PATHS = {
  ...Object.fromEntries(HOSTS.map(({ id, settings, mcpSettings }) => [id, [...settings, mcpSettings]])),
  git: ".git/hooks",
};

/** What was done, or under `dry_run` would be. */
export interface InstallReport {
  target: Target;
  remove: boolean;
  dry_run: boolean;
  /** What the host, git or cron runs. */
  line: string;
  /** Empty if all was as it should be. A dry run gives each written file's `content`. */
  files: { action: "create" | "update" | "delete" | "rename"; path: string; to?: string; content?: string }[];
  skipped: Skipped[];
}

const DONE = { create: "Created", update: "Updated", delete: "Deleted", rename: "Renamed" } as const;

/** The report in a few lines. */
export function installSummary({ target, remove, dry_run, line, files, skipped }: InstallReport): string {
  if (target === "cron") return `${remove ? "Delete" : "Add"} this line with \`crontab -e\`:\n\n${line}`;
  const lines = files.map(({ action, path, to }) =>
    printable(`${dry_run ? `Would ${action}` : DONE[action]} ${path}${to === undefined ? "" : ` to ${to}`}`),
  );
  if (lines.length + skipped.length === 0) return remove ? "Nothing is installed." : "Already installed.";
  return [...lines, ...(remove ? [] : ["", "The hooks run:", `  ${line}`])].join("\n");
}
