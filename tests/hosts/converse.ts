// Holds one scripted conversation with a real client, and prints the model's requests. It runs inside the network namespace.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CLIENTS } from "./clients.ts";
import { mockModel } from "./mock-model.ts";

const TURN_MS = 150_000;

function write(folder, files = {}) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof content === "string" ? content : JSON.stringify(content));
  }
}

// A turn is `{prompt, calls}`. The `changes` of a turn or a call are written just before it, as if by someone else.
// `before` are the arguments of commands that the client runs first, such as to install a plugin.
const { id, program, root, turns, before = [] } = await Bun.stdin.json();
const client = CLIENTS[id];
let calls = [];
const model = mockModel(() => {
  write(root, calls[0]?.changes);
  return calls.shift();
});
const { HOME: home, PATH } = process.env;
const { env, files } = client.setup({ url: model.url, home, root });
write(home, files);

const options = { cwd: root, env: { HOME: home, PATH, ...env }, stdio: ["ignore", 2, 2], timeout: TURN_MS };

async function call(args) {
  const status = await Bun.spawn([program, ...args], options).exited;
  if (status !== 0) throw new Error(`${id} ${args[0]} exited with status ${status}`);
}

async function waitFor(condition) {
  for (const deadline = Date.now() + TURN_MS; Date.now() < deadline && !(await condition()); ) await Bun.sleep(100);
}

for (const args of before) await call(args);
const server = client.server && Bun.spawn([program, ...client.server.args], options);
if (server) await waitFor(() => fetch(client.server.url, { signal: AbortSignal.timeout(2000) }).catch(() => false));
for (const [index, turn] of turns.entries()) {
  write(root, turn.changes);
  calls = turn.calls ?? [];
  await call(client.args(turn.prompt, index > 0));
  // A client that is attached to a server leaves when the model first stops, and the server goes on.
  if (server && turn.requests) await waitFor(() => model.requests.length >= turn.requests);
}
server?.kill();
await model.stop();
await Bun.write(Bun.stdout, JSON.stringify(model.requests));
