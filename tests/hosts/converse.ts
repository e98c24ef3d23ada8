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
const { id, program, root, turns } = await Bun.stdin.json();
const client = CLIENTS[id];
let calls = [];
const model = mockModel(() => {
  write(root, calls[0]?.changes);
  return calls.shift();
});
const { HOME: home, PATH } = process.env;
const { env, files } = client.setup({ url: model.url, home, root });
write(home, files);

for (const [index, turn] of turns.entries()) {
  write(root, turn.changes);
  calls = turn.calls ?? [];
  const options = { cwd: root, env: { HOME: home, PATH, ...env }, stdio: ["ignore", 2, 2], timeout: TURN_MS };
  const status = await Bun.spawn([program, ...client.args(turn.prompt, index > 0)], options).exited;
  if (status !== 0) throw new Error(`${id} exited with status ${status}`);
}
await model.stop();
await Bun.write(Bun.stdout, JSON.stringify(model.requests));
