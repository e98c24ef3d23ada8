// Throw-away projects on the real file system.
import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const scratch = realpathSync(mkdtempSync(join(tmpdir(), "freshmap-test-")));
chmodSync(scratch, 0o755);

export function removeScratch() {
  // A hook's background update may still be writing.
  const remove = 'for try in 1 2 3 4 5; do chmod -R u+rwX "$0"; rm -rf "$0" && exit; sleep 1; done; exit 1';
  execFileSync("sh", ["-c", remove, scratch]);
}

/** Writes `{path: content}` under a folder. An object is written as JSON. */
export function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    const raw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(join(root, path), raw ? content : JSON.stringify(content, null, 2));
  }
}

/** A new project holding the files. Its parent folder is its own too, for things that must lie outside it. */
export function project(files = {}) {
  const parent = mkdtempSync(join(scratch, "p"));
  chmodSync(parent, 0o755);
  const root = join(parent, "repo");
  mkdirSync(root);
  write(root, files);
  return root;
}

export function read(...segments) {
  return readFileSync(join(...segments), "utf8");
}

export function git(root, ...args) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "init.defaultBranch=main"];
  const env = { PATH: process.env.PATH, HOME: scratch, GIT_CONFIG_NOSYSTEM: "1" };
  return execFileSync("git", [...identity, ...args], { cwd: root, env, encoding: "utf8", stdio: "pipe" });
}

/** A new git repository with the files committed. */
export function repository(files) {
  const root = project(files);
  git(root, "init");
  git(root, "add", "-A");
  git(root, "commit", "--allow-empty", "-m", "first");
  return root;
}
