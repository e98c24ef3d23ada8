// `install`: wires freshmap into a host or git, or prints its line for cron.

import { HOSTS, hostNamed } from "../lib/agents/hosts/list.ts";
import { applyEdits } from "../lib/agents/install/io/edits.ts";
import type { InstallPlan, InstallRequest } from "../lib/agents/install/io/request.ts";
import { type InstallReport, installSummary, TARGETS, type Target } from "../lib/agents/install/report.ts";
import { Failure, quote } from "../lib/base/failure.ts";
import { defineCommand, type Main } from "../lib/base/io/command.ts";
import { projectOptions } from "../lib/base/io/input.ts";
import { log } from "../lib/base/io/log.ts";
import { ensureStateDir, openProject, type Project, type ProjectOptions } from "../lib/base/io/project.ts";
import { outputLocation, readOutput } from "../lib/patch/io/output.ts";

/** What to install. `output`, `budget`, `sections`, `stateDir` and `lang` are passed on to the installed command. */
export interface InstallOptions extends Omit<ProjectOptions, "exclude"> {
  target: Target;
  output?: string | undefined;
  budget?: number | undefined;
  /** For git and cron. */
  sections?: readonly string[] | undefined;
  /** Use the settings file that a team commits, for a host that also has a private one. */
  shared?: boolean | undefined;
  /** Register the MCP server with the host too. */
  mcp?: boolean | undefined;
  /** For git: also stop a commit in which `check` finds an error. */
  check?: boolean | undefined;
  dryRun?: boolean | undefined;
  remove?: boolean | undefined;
}

/** The result of `install`. */
export type InstallData = Project["carried"] & InstallReport;

const NAMES = HOSTS.map(({ name }) => name).join(", ");
const SHAREABLE: string[] = HOSTS.filter(({ settings }) => settings.length > 1).map(({ id }) => id);

async function plan(request: InstallRequest, options: InstallOptions): Promise<InstallPlan> {
  const { target } = options;
  if (target === "git") return (await import("../lib/agents/install/io/git.ts")).planGit(request, options.check);
  if (target === "cron") return (await import("../lib/agents/install/io/cron.ts")).planCron(request);
  return (await import("../lib/agents/install/io/host.ts")).planHost(request, hostNamed(target), options);
}

/** Installs or removes. Doing either twice changes nothing. */
export async function install(options: InstallOptions): Promise<InstallData> {
  const { target, budget, sections, lang, remove = false, dryRun = false } = options;
  if (options.shared && !SHAREABLE.includes(target))
    throw new Failure("usage", `--shared is for ${SHAREABLE.join(" and ")} only.`);
  const isHost = target !== "git" && target !== "cron";
  if (sections && isHost) throw new Failure("usage", "--sections is for git and cron only.");
  if (options.check && target !== "git") throw new Failure("usage", "--check is for git only.");
  if (options.mcp && !isHost) throw new Failure("usage", `--mcp is for ${NAMES} only.`);
  const project = await openProject(options);
  const output = options.output === undefined ? undefined : outputLocation(project, options.output);
  // A hook runs unseen, so this is the last chance to say that it could never write there.
  if (output !== undefined && !remove) readOutput(output, false);
  const {
    line,
    edits,
    notes = [],
    skipped = [],
  } = await plan({ project, output, budget, sections, lang, remove }, options);
  if (!dryRun && notes.length > 0) ensureStateDir(project);
  if (!dryRun) applyEdits(remove ? [...edits, ...notes] : [...notes, ...edits], project.root);
  const files = edits.map((edit) =>
    "content" in edit
      ? { action: edit.action, path: edit.path, ...(dryRun ? { content: edit.content.toString() } : {}) }
      : edit,
  );
  return { ...project.carried, target, remove, dry_run: dryRun, line, files, skipped };
}

/** The command. */
export const main: Main = defineCommand({
  name: "install",
  description: `Wires freshmap into ${NAMES} or git, or prints the cron line for the daily full scan.`,
  usage: [`${TARGETS.join("|")} [--mcp] [--check] [--dry-run] [--remove]`],
  examples: [`freshmap install ${HOSTS[0].id}`, "freshmap install git --output MAP.md", "freshmap install cron --raw"],
  flags: {
    "dry-run": { type: "boolean", help: "Say what would change, and change nothing" },
    remove: { type: "boolean", help: "Undo the installation" },
    shared: { type: "boolean", help: `For ${SHAREABLE.join(" and ")}: use the settings file that a team commits` },
    mcp: { type: "boolean", help: "For a host: register the MCP server too" },
    check: { type: "boolean", help: "For git: also stop a commit if check finds an error in what is staged" },
    output: { type: "string", short: "o", value: "FILE", help: "Where the installed command writes the map" },
    budget: { type: "integer", value: "TOKENS", help: "The installed command's --budget" },
    sections: { type: "list", value: "NAMES", help: "For git and cron: the installed command's --sections" },
    raw: { type: "boolean", help: "Print only the command, or the cron line" },
  },
  async run({ flags, operands }) {
    const target = TARGETS.find((each) => each === operands[0]);
    if (!target || operands.length > 1) {
      const given = operands.length === 0 ? "" : `, not ${quote(operands.join(" "))}`;
      throw new Failure("usage", `install takes one of ${TARGETS.join(", ")}${given}. Name the project with --root.`);
    }
    const data = await install({ ...flags, ...projectOptions(flags), target, dryRun: flags["dry-run"] });
    for (const { path, reason } of data.skipped) {
      const advice = path.endsWith("/pre-commit")
        ? " Have it run: freshmap check --staged --raw"
        : target === "git"
          ? ` Have it start this in the background: ${data.line}`
          : "";
      await log("warn", `${quote(path)} was left alone: ${reason}.${advice}`);
    }
    return { data, summary: () => installSummary(data), raw: flags.raw ? `${data.line}\n` : undefined };
  },
});

if (import.meta.main) process.exit(await main(process.argv.slice(2)));
