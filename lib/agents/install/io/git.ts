// Wires a background update into the git hooks of the repository that holds the project.
import { spawnSync } from "node:child_process";
import { basename, dirname, join } from "node:path";
import { causeOf, Failure, quote } from "../../../base/failure.ts";
import type { Skipped } from "../../../base/files/skipped.ts";
import { readIfPresent } from "../../../base/io/read.ts";
import { readOwnFile, selfCommand } from "../../../base/io/runtime.ts";
import { pathFromRoot, realLocation, statusOf } from "../../../base/io/safe-path.ts";
import { shellLine } from "../command-line.ts";
import {
  backgroundLines,
  CHAINING_HOOK,
  GATE_HOOK,
  GIT_HOOKS,
  gateLines,
  isShellScript,
  KEPT_SUFFIX,
  NEW_HOOK,
  readsOwnName,
  withBlock,
  withoutBlock,
} from "../hook-script.ts";
import { type Edit, editsBetween, readExisting } from "./edits.ts";
import { chosenPaths, type InstallPlan, type InstallRequest, inheritedFlags } from "./request.ts";

const LOCK_SECONDS = "300";

/** Scripts are edited as Latin-1, one character a byte, so whatever encoding they have is kept. */
const BYTES = "latin1";

function askGit(root: string): { top: string; gitDir: string; hooks: string } {
  const wanted = ["--show-toplevel", "--git-common-dir", "--git-path", "hooks"];
  const question = ["rev-parse", "--path-format=absolute", ...wanted];
  const { status, stdout, stderr, error } = spawnSync("git", question, { cwd: root, encoding: "utf8" });
  const [top, gitDir, hooks, ...more] = status === 0 ? stdout.slice(0, -1).split("\n") : [];
  if (top && gitDir && hooks && more.length === 0) return { top, gitDir, hooks: realLocation(hooks) };
  const cause = error ? causeOf(error) : stderr.trim().split("\n")[0] || "its answer makes no sense";
  throw new Failure("git_failed", `Cannot ask git (2.31 or later) for the hooks of ${quote(root)}: ${cause}.`);
}

function scriptAt(path: string): string | undefined {
  return statusOf(path)?.isFile() ? readExisting(path, 1 << 28)?.toString(BYTES) : undefined;
}

function change(path: string, before: string | undefined, after: string | undefined): Edit[] {
  const [from, to] = [before, after].map((text) => (text === undefined ? undefined : Buffer.from(text, BYTES)));
  return editsBetween(path, from, to, 0o755);
}

function unhook(path: string, name: string): Edit[] {
  const script = scriptAt(path);
  const rest = script && withoutBlock(script, name, basename(path) === GATE_HOOK);
  if (rest === script) return [];
  const kept = path + KEPT_SUFFIX;
  if (rest === CHAINING_HOOK && statusOf(kept)) return [{ action: "rename", path: kept, to: path }];
  return change(path, script, rest === NEW_HOOK || rest === CHAINING_HOOK ? undefined : rest);
}

function hook(path: string, name: string, lines: string, husky: boolean): Edit[] | Skipped {
  const status = statusOf(path);
  const within = (script: string): string => withBlock(script, name, lines, basename(path) === GATE_HOOK);
  if (!status) return change(path, undefined, within(NEW_HOOK));
  const script = scriptAt(path);
  // Husky hands every file to sh. Git skips one that is not executable, and so must we.
  if (script !== undefined && (husky || (isShellScript(script) && status.mode & 0o100))) {
    return change(path, script, within(script));
  }
  const kept = path + KEPT_SUFFIX;
  if (statusOf(kept)) return { path, reason: `it cannot be moved aside, as ${quote(basename(kept))} exists` };
  if (husky || readsOwnName(readIfPresent(path)?.toString(BYTES) ?? "")) {
    return { path, reason: "it is no plain shell script, and may stop working under another name" };
  }
  return [{ action: "rename", path, to: kept }, ...change(path, undefined, within(CHAINING_HOOK))];
}

/** Plans the four hooks that update the map, and with `check` the one that judges a commit. */
export function planGit(request: InstallRequest, check = false): InstallPlan {
  const { root } = request.project;
  const { top, gitDir, hooks } = askGit(root);
  // Husky regenerates the folder that git looks in, and runs the user's scripts from the one above it.
  const husky = basename(hooks) === "_" && (basename(dirname(hooks)) === ".husky" || !!statusOf(join(hooks, "h")));
  const folder = husky ? dirname(hooks) : hooks;
  const sharedWithOthers = [top, gitDir].every((own) => pathFromRoot(own, folder) === undefined);

  // Hooks start at the top of whichever work tree git is in, so relative paths give each its own map.
  const fromTop = (path: string): string => join(".", pathFromRoot(top, path) ?? "").replace(/^(?!\.$)/, "./");
  const inTree = chosenPaths(request).every(([, path]) => pathFromRoot(top, path) !== undefined);
  const spell = inTree ? fromTop : (path: string): string => path;
  const update = ["map", spell(root), "--incremental", "--lock-timeout", LOCK_SECONDS, "--keep-baseline"];
  const command = shellLine([...selfCommand("scripts/freshmap"), ...update, ...inheritedFlags(request, spell)]);
  const template = readOwnFile("templates/hooks/git-hook.sh");
  const only = sharedWithOthers ? shellLine([gitDir]) : undefined;
  const name = shellLine([fromTop(root), ...(sharedWithOthers ? ["in", gitDir] : [])]);
  const self = selfCommand("scripts/freshmap");
  const state = chosenPaths({ ...request, output: undefined }).flatMap(([flag, path]) => [flag, spell(path)]);
  const gate = shellLine([...self, "check", "--staged", "--raw", "--root", spell(root), ...state]);
  const wanted = new Map<string, string>(GIT_HOOKS.map((each) => [each, backgroundLines(template, command, only)]));
  if (check || request.remove) wanted.set(GATE_HOOK, gateLines(shellLine(self.slice(-1)), gate, only));

  const raw = (text: string): string => Buffer.from(text).toString(BYTES);
  const outcomes = [...wanted].map(([each, lines]) =>
    request.remove ? unhook(join(folder, each), raw(name)) : hook(join(folder, each), raw(name), raw(lines), husky),
  );
  return {
    line: command,
    edits: outcomes.flatMap((outcome) => (Array.isArray(outcome) ? outcome : [])),
    skipped: outcomes.flatMap((outcome) => (Array.isArray(outcome) ? [] : outcome)),
  };
}
