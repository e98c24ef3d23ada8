// Finds a project's root, settings and state folder.

import { chmodSync, mkdirSync, readdirSync, realpathSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { causeOf, Failure, quote } from "../failure.ts";
import { literalPattern } from "../files/ignore-rules.ts";
import { isProjectPath } from "../files/paths.ts";
import type { Settings } from "../input/settings.ts";
import type { Lang } from "../text.ts";
import { noteProject } from "./caller.ts";
import { sha256 } from "./digest.ts";
import { readDocument } from "./read.ts";
import { isOwn, leadsToSecret, pathFromRoot, statusOf, toProjectPath, writeLocation } from "./safe-path.ts";
import { isWritable, privateCacheFolder } from "./user-folders.ts";
import { removeAbandoned, TEMP_SUFFIX, writeAtomically, writeFailure } from "./write.ts";

/** The options of every operation. */
export interface ProjectOptions {
  /** The project's folder (default: the current one). */
  root?: string | undefined;
  /** Where state lives (default: `FRESHMAP_STATE_DIR`, else `<root>/.freshmap`). */
  stateDir?: string | undefined;
  lang?: Lang | undefined;
  /** Patterns in .gitignore syntax, added to those of freshmap.json. */
  exclude?: readonly string[] | undefined;
  /** Used in place of freshmap.json, which is then not read. */
  settings?: Settings | undefined;
}

/** An opened project. Its two folders are real, absolute paths. */
export interface Project {
  root: string;
  stateDir: string;
  name: string;
  lang: Lang;
  settings: Settings;
  /** Every exclude pattern in force. */
  exclude: string[];
  /** What a command puts in its `data` so that the next one in a pipe opens the same project. */
  carried: { root: string; state_dir: string; exclude?: string[] };
}

function findRoot(given: string): string {
  try {
    const root = realpathSync(resolve(given));
    if (statusOf(root)?.isDirectory()) return root;
    throw new Error("it is not a folder");
  } catch (error) {
    const message = `Cannot open the project ${quote(given)}: ${causeOf(error)}.`;
    throw new Failure("file_inaccessible", message, { path: given });
  }
}

/** The text of a file in the project that configures freshmap. It may be no secret, and no link out of the root. */
export function readProjectDocument(root: string, given: string): string {
  const path = toProjectPath(root, given);
  if (leadsToSecret(root, path)) throw new Failure("secret_file", `${quote(given)} leads to a secret file.`, { path });
  return readDocument(join(root, path));
}

async function readSettings(root: string): Promise<Settings> {
  if (!statusOf(join(root, "freshmap.json"))) return {};
  const { parseSettings } = await import("../input/settings.ts");
  return parseSettings(readProjectDocument(root, "freshmap.json"));
}

function localeLang(): Lang {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  return /^ko(?![a-z])/i.test(LC_ALL || LC_MESSAGES || LANG || "") ? "ko" : "en";
}

/** A pattern that names an existing path means that path, even if it looks like a glob, as `app/[id]` does. */
function excludePattern(root: string, given: string): string {
  const pattern = given.startsWith(`${root}/`) ? `.${given.slice(root.length)}` : given;
  const path = pattern.replace(/^\.\//, "").replace(/\/$/, "");
  const literal = /^\.\/|[[\]*?\\]|^[!#]/.test(pattern) && isProjectPath(path) && statusOf(join(root, path));
  return literal ? literalPattern(path) : pattern.replace(/^\.\//, "/");
}

/** The path of a piece of state, unless a link is there: a project could bring one that leads anywhere. */
export function refuseLink(path: string): string {
  if (!statusOf(path)?.isSymbolicLink()) return path;
  const message = `${quote(path)} is a link, and state is never reached through one. Remove it, or give --state-dir.`;
  throw new Failure("unsafe_path", message, { path });
}

/** Opens a project. Nothing is written. */
export async function openProject(options: ProjectOptions): Promise<Project> {
  // The path guards assume POSIX paths.
  if (process.platform === "win32")
    throw new Failure("usage", "freshmap does not run on Windows itself. Run it inside WSL.");
  const root = findRoot(options.root ?? ".");
  const named = options.stateDir || process.env.FRESHMAP_STATE_DIR;
  const stateDir = named ? writeLocation(root, named) : refuseLink(join(root, ".freshmap"));
  if (pathFromRoot(stateDir, root) !== undefined) {
    throw new Failure("unsafe_path", `The state folder ${quote(stateDir)} holds the project. Give it one of its own.`);
  }
  noteProject(root, stateDir);
  const settings = options.settings ?? (await readSettings(root));
  const given = (options.exclude ?? []).filter((pattern) => pattern !== "");
  return {
    root,
    stateDir,
    name: basename(root) || "root",
    lang: options.lang ?? settings.lang ?? localeLang(),
    settings,
    exclude: [...new Set([...(settings.exclude ?? []), ...given].map((pattern) => excludePattern(root, pattern)))],
    carried: { root, state_dir: stateDir, ...(given.length > 0 ? { exclude: given } : {}) },
  };
}

/**
 * Opens a project in order to answer a question. If its default state folder cannot be written, as in a read-only
 * checkout, the state is kept in a private cache folder.
 */
export async function openForReading(options: ProjectOptions): Promise<Project> {
  const project = await openProject(options);
  const needed = ["", "lock", "index"].map((name) => join(project.stateDir, name));
  if (hasOwnStateDir(project) || needed.every(isWritable)) return project;
  const stateDir = join(privateCacheFolder(), `${project.name.slice(0, 40)}-${sha256(project.root).slice(0, 16)}`);
  return { ...project, stateDir, carried: { ...project.carried, state_dir: stateDir } };
}

function makeFolder(path: string): void {
  refuseLink(path);
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw writeFailure(path, error);
  }
}

/** Takes from others a folder that an earlier release or a clone left open. A folder that the user named is theirs to share. */
function makePrivate(stateDir: string): void {
  const status = statusOf(stateDir);
  if (basename(stateDir) !== ".freshmap" || !status || !isOwn(status) || !(status.mode & 0o077)) return;
  try {
    chmodSync(stateDir, status.mode & 0o700);
  } catch {
    // Some file systems keep no permissions.
  }
}

/** Creates the state folder, and in it the nested folders named, all private, and returns the last one's path. */
export function ensureStateDir({ stateDir }: Project, ...subfolders: string[]): string {
  makeFolder(stateDir);
  makePrivate(stateDir);
  const gitignore = join(stateDir, ".gitignore");
  if (!statusOf(gitignore)) {
    removeAbandoned(stateDir);
    // A folder that already holds the user's own files must not have them hidden from git.
    const ours =
      basename(stateDir) === ".freshmap" ||
      readdirSync(stateDir).every((name) => name === "lock" || name.endsWith(TEMP_SUFFIX));
    if (ours) writeAtomically({ path: gitignore, content: "*\n" });
  }
  let path = stateDir;
  for (const name of subfolders) {
    path = join(path, name);
    makeFolder(path);
  }
  return path;
}

/** Whether the project's state lives somewhere other than where it would by default. */
export function hasOwnStateDir({ root, stateDir }: Project): boolean {
  return stateDir !== join(root, ".freshmap");
}
