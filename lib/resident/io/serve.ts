// Runs one caller's command in this process, as it would have run in the caller's.
import { AsyncLocalStorage } from "node:async_hooks";
import type { Socket } from "node:net";
import { isWithin } from "../../base/files/paths.ts";
import { type Caller, findCallerBy } from "../../base/io/caller.ts";
import type { Main } from "../../base/io/command.ts";
import type { Project } from "../../base/io/project.ts";
import { type Reply, type Request, SHARED_VARIABLES, TAKEN_VARIABLES } from "./address.ts";
import { isServed } from "./client.ts";

/** A caller that has been told to go ahead and sends nothing for this long is dropped, since others may be waiting. */
const REQUEST_MS = 1000;

// An MCP server's own calls may run meanwhile, and have no caller.
const callers = new AsyncLocalStorage<Caller>();
findCallerBy(() => callers.getStore());

/** The request, or undefined if the caller goes away first. */
function receive(socket: Socket): Promise<{ request: Request; input: Buffer } | undefined> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let [size, start] = [0, 0];
    let request: Request | undefined;
    socket.setTimeout(REQUEST_MS, () => socket.destroy());
    socket.on("close", () => resolve(undefined));
    socket.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      if (!request && chunk.includes(10)) {
        start = size + chunk.indexOf(10) + 1;
        try {
          request = JSON.parse(Buffer.concat(chunks).toString("utf8", 0, start)) as Request;
        } catch {
          socket.destroy();
        }
      }
      size += chunk.length;
      if (!request || size < start + (request.inputBytes ?? 0)) return;
      socket.setTimeout(0);
      resolve({ request, input: Buffer.concat(chunks).subarray(start) });
    });
  });
}

function variables(pattern: RegExp, env: Request["env"]): [string, string | undefined][] {
  return Object.entries(env)
    .filter(([name]) => pattern.test(name))
    .sort();
}

/** Moves to a folder and takes on some variables. Returns the way back. */
function enter({ cwd, env }: Pick<Request, "cwd" | "env">): () => void {
  const own = { cwd: process.cwd(), env: Object.fromEntries(variables(TAKEN_VARIABLES, process.env)) };
  process.chdir(cwd);
  for (const name of Object.keys(own.env)) delete process.env[name];
  Object.assign(process.env, Object.fromEntries(variables(TAKEN_VARIABLES, env)));
  return () => void enter(own);
}

/** The answer as it is sent, or undefined if the command is declined. */
async function run(project: Project, main: Main, request: Request, input: Buffer): Promise<Buffer | undefined> {
  const agreed = (env: Request["env"]): string => JSON.stringify(variables(SHARED_VARIABLES, env));
  if (!isServed(request.args) || agreed(request.env) !== agreed(process.env)) return undefined;
  const written = { 1: [] as Buffer[], 2: [] as Buffer[] };
  let isDeclined = false;
  // A hook goes on after a step has failed, so once one is declined, all are.
  const allow = (isAllowed: boolean): void => {
    isDeclined ||= !isAllowed;
    if (isDeclined) throw new Error("The resident process leaves this command to its caller.");
  };
  const caller: Caller = {
    isTerminal: request.isTerminal,
    isPiped: request.isPiped,
    input() {
      allow(request.inputBytes !== undefined);
      return input;
    },
    write: (fd, content) => void written[fd].push(Buffer.from(content)),
    decline: () => allow(false),
    proceed: () => allow(true),
    open: (root, stateDir) => allow(root === project.root && stateDir === project.stateDir),
    reach: (path) => allow(isWithin(project.root, path) || isWithin(project.stateDir, path)),
  };
  const leave = enter(request);
  const exitCode = await callers.run(caller, main, request.args).finally(leave);
  const [stderr, stdout] = [Buffer.concat(written[2]), Buffer.concat(written[1])];
  const reply: Reply = [exitCode, stderr.length, stdout.length];
  return isDeclined ? undefined : Buffer.concat([Buffer.from(`${JSON.stringify(reply)}\n`), stderr, stdout]);
}

/** Tells a caller to go ahead, and answers it. Serve one at a time: they share the current folder and the variables. */
export async function serve(socket: Socket, project: Project, main: Main): Promise<void> {
  if (socket.destroyed) return;
  const received = receive(socket);
  socket.write("\n");
  const { request, input } = (await received) ?? {};
  const answer = request && input && (await run(project, main, request, input).catch(() => undefined));
  socket.end(answer ?? "");
}
