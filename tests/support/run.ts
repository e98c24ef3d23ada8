// Runs freshmap's commands as real processes, on either runtime.
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { shellWord } from "../../lib/base/text.ts";
import { scratch } from "./project.ts";

export const checkout = join(import.meta.dirname, "../..");
export const RUNTIMES = ["bun", "deno"];

const LAUNCHERS = {
  bun: [process.execPath, "--no-env-file", "--no-install", "--config=/dev/null"],
  deno: [
    join(checkout, "node_modules/.bin/deno"),
    "run",
    "-A",
    "--no-config",
    "--no-lock",
    "--node-modules-dir=manual",
  ],
};

/** A clean environment: no locale, state folder or git configuration of whoever runs the tests. */
export const ENV = {
  PATH: `${join(checkout, "node_modules/.bin")}:${process.env.PATH}`,
  HOME: scratch,
  XDG_CACHE_HOME: process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"),
  DENO_NO_UPDATE_CHECK: "1",
  FRESHMAP_RESIDENT: "0",
  GIT_CONFIG_NOSYSTEM: "1",
};

/** The argument list that starts `freshmap`. */
export function bin(runtime = "bun") {
  return [...LAUNCHERS[runtime], join(checkout, "scripts/freshmap.ts")];
}

/** Starts a program. `done` gives `{code, signal, stdout, stderr, envelope, data}`. Without `input`, stdin is /dev/null. */
export function start([program, ...args], { cwd = scratch, input, env, ...options } = {}) {
  const stdio = [input === undefined ? "ignore" : "pipe", "pipe", "pipe"];
  const child = spawn(program, args, { cwd, env: { ...ENV, ...env }, stdio, ...options });
  child.stdin?.on("error", () => {});
  if (input !== undefined) {
    child.stdin.end(typeof input === "string" || input instanceof Uint8Array ? input : JSON.stringify(input));
  }
  const out = [];
  const err = [];
  child.stdout.on("data", (chunk) => out.push(chunk));
  child.stderr.on("data", (chunk) => err.push(chunk));
  const done = new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (code, signal) => {
      const stdout = Buffer.concat(out).toString();
      const envelope = /^\{"status":.*\}\n$/s.test(stdout)
        ? JSON.parse(stdout.trimEnd().split("\n").at(-1))
        : undefined;
      resolve({ code, signal, stdout, stderr: Buffer.concat(err).toString(), envelope, data: envelope?.data });
    });
  });
  return { child, done };
}

/** Runs `freshmap ARGS`. Options: `runtime`, `cwd`, `input`, `env`. */
export function run(args, { runtime, ...options } = {}) {
  return start([...bin(runtime), ...args], options).done;
}

/** Runs a shell command line in which `freshmap` is the bin. */
export function shell(line, { runtime, ...options } = {}) {
  return start(["sh", "-c", `freshmap() { ${bin(runtime).map(shellWord).join(" ")} "$@"; }\n${line}`], options).done;
}

/**
 * Runs `freshmap ARGS` bound by file permissions. Root is not, so there it runs as `nobody`, who is given the project
 * at `cwd` and a home of its own.
 */
export function runUnprivileged(args, { runtime, cwd, ...options }) {
  if (process.getuid() !== 0) return run(args, { runtime, cwd, ...options });
  const home = join(scratch, "nobody");
  mkdirSync(home, { recursive: true });
  execFileSync("chown", ["-R", "65534:65534", cwd, home]);
  const asNobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"];
  const env = { HOME: home, XDG_CACHE_HOME: join(home, ".cache"), ...options.env };
  return start([...asNobody, ...bin(runtime), ...args], { ...options, cwd, env }).done;
}

/** Waits until the condition holds, and returns its value. */
export async function until(condition, what = "the condition") {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await Bun.sleep(20)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}`);
}
