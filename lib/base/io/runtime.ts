// The differences between Bun and Deno, and where freshmap's own files are.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";

/** The part of Deno's API that freshmap uses. */
interface DenoApi {
  openSync(path: string, options: { read: boolean }): { tryLockSync(exclusive: boolean): boolean; close(): void };
  dlopen(library: string, symbols: object): { symbols: object };
}

/** Deno's API, or undefined on Bun. */
export const deno: DenoApi | undefined = (globalThis as { Deno?: DenoApi }).Deno;

const here = import.meta.filename;

/** Whether this code runs from dist/. */
export const isBuilt: boolean = !here.endsWith(".ts");

/** The folder of freshmap's package.json. */
export const packageRoot: string = isBuilt ? here.slice(0, here.lastIndexOf("/dist/")) : join(here, "../../../..");

// Without these, a runtime started in a project loads that project's .env and runs its configuration.
const ISOLATION = deno
  ? ["run", "-A", "--quiet", "--no-config", "--no-lock", "--node-modules-dir=manual"]
  : ["--no-env-file", "--no-install", "--config=/dev/null"];

type Entry = "scripts/freshmap" | "lib/query/index/io/parser-child" | "lib/query/index/io/warm-child";

function entryFile(module: Entry): string {
  // The command is written into hooks, which outlive this version of Bun, so bin.js chooses its build on each run.
  if (module === "scripts/freshmap" && (isBuilt || here.includes("/node_modules/")))
    return join(packageRoot, "scripts/bin.js");
  if (!isBuilt) return join(packageRoot, `${module}.ts`);
  const isInBytecode = here.endsWith(".cjs") && module.endsWith("parser-child");
  return isInBytecode ? here : join(packageRoot, `dist/${basename(module)}.js`);
}

/** The argument list that runs the `freshmap` command or one of its child processes, on the current runtime. */
export function selfCommand(module: Entry): [program: string, ...args: string[]] {
  return [process.execPath, ...ISOLATION, entryFile(module)];
}

/** Starts one of them, and neither waits for it nor hears of its failure. */
export function startDetached(module: Entry, args: readonly string[]): void {
  const [program, ...launcher] = selfCommand(module);
  const { spawn } = process.getBuiltinModule("node:child_process");
  const child = spawn(program, [...launcher, ...args], { cwd: "/", stdio: "ignore", detached: true });
  child.on("error", () => {}).unref();
}

/** Where a file that ships with freshmap is, such as `templates/map.md`. */
export function ownPath(path: string): string {
  return join(packageRoot, path);
}

/** The text of such a file. */
export function readOwnFile(path: string): string {
  return readFileSync(ownPath(path), "utf8");
}

/** freshmap's release number. */
export function ownVersion(): string {
  return (JSON.parse(readOwnFile("package.json")) as { version: string }).version;
}
