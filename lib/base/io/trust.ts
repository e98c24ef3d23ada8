// Tells state that this user's freshmap wrote from state that came with the project. A checksum cannot: anyone can compute one.

import { mkdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { sha256 } from "./digest.ts";
import type { Project } from "./project.ts";
import { textIfPresent } from "./read.ts";
import { repositoryAround } from "./repository.ts";
import { isOwn, pathFromRoot, statusOf } from "./safe-path.ts";
import { userFolder } from "./user-folders.ts";
import { writeAtomically } from "./write.ts";

type State = Pick<Project, "stateDir">;

/** A file that holds a random key. It counts only while it also holds `binding`. */
interface KeyFile {
  path: string;
  binding: string;
}

const KEY_NAME = "seal.key";

/**
 * Either of two keys vouches for state. The folder's own needs no home, and names the folder's inode and time of birth,
 * which no clone or archive can reproduce. The user's holds for a copy of the project too.
 */
function keyFiles({ stateDir }: State): KeyFile[] {
  const folder = statSync(stateDir, { bigint: true, throwIfNoEntry: false });
  const home = userFolder("state");
  return [
    { path: join(stateDir, KEY_NAME), binding: `${folder?.ino}:${folder?.birthtimeMs}` },
    ...(home === undefined ? [] : [{ path: join(home, KEY_NAME), binding: "user" }]),
  ];
}

function readKey({ path, binding }: KeyFile): string | undefined {
  const status = statusOf(path);
  const [format, key, bound] = status?.isFile() && isOwn(status) ? textIfPresent(path).trim().split(" ") : [];
  return format === "1" && bound === binding ? key : undefined;
}

function makeKey({ path, binding }: KeyFile): string | undefined {
  const key = Buffer.from(crypto.getRandomValues(new Uint8Array(32))).toString("hex");
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeAtomically({ path, content: `1 ${key} ${binding}\n`, mode: 0o600 });
    return key;
  } catch {
    // A home may be read-only. If the state folder is too, the write that follows says so.
    return undefined;
  }
}

// Half of the digest is withheld, so it cannot be extended to a longer text.
const signature = (key: string, text: string): string => sha256(key + text).slice(0, 32);

/** The seal to store beside `text`, which stands for a piece of state: its checksum, say. The state folder must exist. */
export function sealFor(state: State, text: string): string {
  const keys = keyFiles(state).flatMap((file) => readKey(file) ?? makeKey(file) ?? []);
  return keys.map((key) => signature(key, text)).join(":");
}

/** Whether this user's freshmap made the seal for that text. It writes nothing. */
export function isSealed(state: State, text: string, seal: string): boolean {
  return keyFiles(state).some((file) => {
    const key = readKey(file);
    return key !== undefined && seal.split(":").includes(signature(key, text));
  });
}

/** Whether git tracks a file of the state folder. It is the test for what has no seal, such as an earlier release's state. */
export function cameWithProject(root: string, path: string): boolean {
  const [file, folder] = [statusOf(path), statusOf(root)];
  // git makes a private file only under a umask that makes the project private too. This spares reading its index.
  if (!file || !folder || ((file.mode & 0o077) === 0 && (folder.mode & 0o077) !== 0)) return false;
  const repository = repositoryAround(root);
  const tracked = repository && pathFromRoot(repository.top, path);
  return tracked !== undefined && repository?.tracked.has(tracked) === true;
}
