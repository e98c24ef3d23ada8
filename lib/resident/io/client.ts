// Asks a resident process to run the command. It runs before the command is loaded, and is built by itself.
import { causeOf, exitCodeOf } from "../../base/failure.ts";
import type { Handover } from "../../base/io/caller.ts";
import { isTerminal, readStdin, stdinIsPiped, writeStderr, writeStdout } from "../../base/io/stdio.ts";
import {
  isTurnedOff,
  type Reply,
  type Request,
  SHARED_VARIABLES,
  socketFolder,
  socketName,
  TAKEN_VARIABLES,
} from "./address.ts";
import { type Connection, connect } from "./connection.ts";

const { existsSync, realpathSync } = process.getBuiltinModule("node:fs");

/** A resident process that is not free by then is busy, or stopped. */
const PATIENCE_MS = 500;

/** Whether a resident process runs such a command line. A full scan trusts no state, and `validate` no events. */
export function isServed([name, ...args]: readonly string[]): boolean {
  if (name === "map") return args.includes("--incremental") && !args.includes("--watch");
  // A commit's hook may be told of another index by its environment.
  if (name === "check") return !args.includes("--staged");
  return name === "query" || name === "diff" || name === "hook";
}

/** The folders that may be the command's project, likeliest first. A wrong guess only gets it declined. */
function* likelyRoots([name, ...args]: readonly string[]): Generator<string> {
  const at = args.findLastIndex((arg) => /^--root(?:=|$)/.test(arg));
  if (at >= 0) return yield args[at]?.slice("--root=".length) || (args[at + 1] ?? "");
  if (name === "map") yield* args.filter((arg) => !arg.startsWith("-"));
  if (name !== "hook") return yield ".";
  for (let folder = process.cwd(); folder !== ""; folder = folder.slice(0, folder.lastIndexOf("/"))) yield folder;
  for (const variable in process.env) if (variable.endsWith("_PROJECT_DIR")) yield process.env[variable] ?? "";
}

async function findResident(packageRoot: string, args: readonly string[]): Promise<Connection | undefined> {
  const folder = socketFolder();
  for (const root of folder ? likelyRoots(args) : []) {
    const path = existsSync(root) && `${folder}/${socketName(packageRoot, realpathSync(root))}`;
    if (path && existsSync(path)) return connect(path);
  }
  return undefined;
}

/** Nothing is sent before the resident process says that it is free, so it never runs what its caller has given up. */
async function isFree(connection: Connection): Promise<boolean | "busy"> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<"busy">((resolve) => (timer = setTimeout(resolve, PATIENCE_MS, "busy")));
  const greeting = await Promise.race([connection.read(), late]);
  clearTimeout(timer);
  return greeting === "busy" ? greeting : greeting !== undefined;
}

/** The whole answer; undefined if the command was declined, or the process died. */
async function exchange(connection: Connection, args: string[], handover: Handover): Promise<Buffer | undefined> {
  const isPiped = stdinIsPiped();
  if (isPiped && (args[0] === "hook" || args.includes("-"))) handover.input = readStdin();
  const names = Object.keys(process.env).filter((name) => TAKEN_VARIABLES.test(name) || SHARED_VARIABLES.test(name));
  const request: Request = {
    args,
    cwd: process.cwd(),
    env: Object.fromEntries(names.map((name) => [name, process.env[name]])),
    isTerminal: isTerminal(1),
    isPiped,
    inputBytes: handover.input?.length,
  };
  await connection.write(Buffer.concat([Buffer.from(`${JSON.stringify(request)}\n`), handover.input ?? Buffer.of()]));
  const chunks: Uint8Array[] = [];
  for (let chunk = await connection.read(); chunk; chunk = await connection.read()) chunks.push(chunk);
  return chunks.length > 0 ? Buffer.concat(chunks) : undefined;
}

function print(answer: Buffer): number | undefined {
  const start = answer.indexOf(10) + 1;
  if (start === 0) return undefined;
  const [exitCode, stderrBytes, stdoutBytes] = JSON.parse(answer.toString("latin1", 0, start)) as Reply;
  if (answer.length !== start + stderrBytes + stdoutBytes) return undefined;
  writeStderr(answer.subarray(start, start + stderrBytes));
  try {
    writeStdout(answer.subarray(start + stderrBytes));
    return exitCode;
  } catch (error) {
    writeStderr(`freshmap: ${causeOf(error)}\n`);
    return exitCodeOf("write_failed");
  }
}

/** The command's exit status, once its output is printed; undefined if the command has to run here after all. */
export async function askResident(packageRoot: string, args: string[]): Promise<number | undefined> {
  if (!isServed(args) || isTurnedOff()) return undefined;
  const handover: Handover = {};
  Object.assign(globalThis, { freshmapHandover: handover });
  const connection = await findResident(packageRoot, args).catch(() => undefined);
  const state = connection && (await isFree(connection));
  handover.isAbsent = !state;
  if (!connection) return undefined;
  const answer = state === true ? await exchange(connection, args, handover).catch(() => undefined) : undefined;
  connection.close();
  return answer && print(answer);
}
