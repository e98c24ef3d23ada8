// `mcp`, through the official client over standard input and output.
import { afterEach, describe, expect, test } from "bun:test";
import { rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { countTokens } from "gpt-tokenizer";
import { NOTICE } from "../../lib/validate/messages.ts";
import { APP } from "../agents/hosts/support.ts";
import { REVISIONS } from "../agents/mcp/support.ts";
import { project, repository, scratch, write } from "../support/project.ts";
import { bin, ENV, RUNTIMES, run } from "../support/run.ts";
import { storeHolds } from "../validate/support.ts";

const clients = [];

afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

async function connect(root, runtime, flags = [], options = {}) {
  const [command, ...args] = [...bin(runtime), "mcp", "--root", root, ...flags];
  const client = new Client({ name: "test", version: "1" }, options);
  clients.push(client);
  await client.connect(new StdioClientTransport({ command, args, env: ENV, cwd: scratch, stderr: "ignore" }));
  const call = async (name, input, expectError) => {
    const { content, isError = false } = await client.callTool({ name, arguments: input });
    const text = content.map((block) => block.text).join("\n");
    expect(isError, text).toBe(expectError);
    return text;
  };
  return {
    client,
    ask: (name, input = {}) => call(name, input, false),
    refusal: (name, input) => call(name, input, true),
  };
}

describe.each(RUNTIMES)("on %s", (runtime) => {
  test("the map and the queries answer from the project as it is now", async () => {
    const root = project(APP);
    const { client, ask } = await connect(root, runtime);
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
      "map",
      "query",
      "check",
      "diff",
      "read",
      "changes",
    ]);
    expect(await ask("map")).toContain("/api/links/[id]");
    expect(await ask("query", { kind: "route", text: "POST /api/links/42" })).toContain(
      "app/api/links/[id]/route.ts:2",
    );
    expect(await ask("query", { kind: "impact", text: "POST", only: "routes" })).toContain("POST /api/links/[id]");
    expect(await ask("query", { kind: "entry" })).toBe("No entry point was found.");
    expect(await ask("query", { kind: "env", text: "DATABASE_URL" })).toContain("lib/db.ts:2");
    expect(await ask("query", { kind: "importers", text: "lib/db.ts", transitive: true })).toContain(
      "POST /api/links/[id]",
    );
    write(root, { "prisma/schema.prisma": "model Order {\n  id String @id\n}\n" });
    const [model, models, { contents }] = await Promise.all([
      ask("query", { kind: "model", text: "Order" }),
      ask("map", { sections: ["models"] }),
      client.readResource({ uri: "freshmap://map" }),
    ]);
    for (const text of [model, models, contents[0].text]) expect(text).toContain("Order");
    expect(models).not.toContain("/api/links");
  });

  test("the cache that it keeps in memory gives way to whatever another process stores", async () => {
    const root = project({ "a.ts": "export type First = 1;" });
    const { ask } = await connect(root, runtime);
    const types = () => ask("map", { sections: ["types"] });
    await types();
    // Until then the cache is too new for its metadata to prove anything.
    await Bun.sleep(runtime === "deno" ? 1100 : 30);
    for (const _ of [1, 2]) expect(await types()).toContain("First");
    write(root, { "a.ts": "export type Other = 1;" });
    const { data } = await run(["patch"], { cwd: root });
    expect(await types()).toContain("Other");
    expect((await run(["patch"], { cwd: root })).data.version).toBe(data.version);
  });

  test("a read is the disk's content, and each change to what was read is told once", async () => {
    const root = project({ ...APP, ["설정 [1].md".normalize("NFD")]: "\uFEFF하나\r\n둘\r\n" });
    const { ask, refusal } = await connect(root, runtime);
    expect(await ask("read", { path: "a.md" })).toBe("==> a.md <==\none\n");
    expect(await ask("read", { path: "설정 [1].md" })).toEndWith(" <==\n\uFEFF하나\r\n둘\r\n");
    expect(await ask("read", { path: join(root, "lib/db.ts"), limit: 1 })).toContain(
      "(lines 1-1 of 2; go on with offset 2)",
    );
    write(root, { "a.md": "two\n" });
    expect(await refusal("read", { path: "missing.md" })).toStartWith(
      "file_inaccessible: Error: Cannot access missing.md",
    );
    const again = await ask("read", { path: "a.md" });
    expect(again).toMatch(/^==> a.md <==\ntwo\n.*-one\n\+two/s);
    expect(again).toEndWith(NOTICE.en);
    utimesSync(join(root, "a.md"), 1000, 1000);
    rmSync(join(root, "lib/db.ts"));
    expect((await ask("changes")).match(/^- .*/gm)).toEqual(["- lib/db.ts: deleted"]);
    expect(await ask("changes")).toMatch(/^Nothing that was read has changed.\nThe record holds a.md, /);
  });

  test("nothing outside the root and no secret is served, and the server goes on", async () => {
    const root = repository({
      ...APP,
      ".env": "KEY=hunter2",
      "key.pem": "hunter2",
      "../outside.md": "hunter2",
      "x.png": Buffer.from([0, 1]),
    });
    symlinkSync(".env", join(root, "notes.md"));
    symlinkSync("..", join(root, "up"));
    const { ask, refusal } = await connect(root, runtime);
    for (const path of ["../outside.md", join(root, "../outside.md"), "up/outside.md"]) {
      expect(await refusal("read", { path })).toStartWith("unsafe_path: ");
      expect(await refusal("query", { kind: "importers", text: path })).toStartWith("unsafe_path: ");
    }
    for (const path of [".env", "lib/../key.pem", "notes.md", ".git/config", ".freshmap/lock"]) {
      expect(await refusal("read", { path })).toStartWith("secret_file: ");
    }
    for (const path of [".", "lib", "*.md"]) expect(await refusal("read", { path })).toStartWith("file_inaccessible: ");
    await refusal("query", { kind: "symbol", text: "x", root: ".." });
    await refusal("map", { budget: -1 });
    expect(await ask("read", { path: "x.png" })).toBe("==> x.png (withheld: 2 bytes that are not UTF-8 text) <==\n");
    expect([(await ask("map")).includes("hunter2"), storeHolds(root, "hunter2")]).toEqual([false, false]);
  });

  test("a client that is pinned to the newest revision is served too", async () => {
    const { ask } = await connect(project(APP), runtime, [], REVISIONS.at(-1)[1]);
    expect(await ask("read", { path: "a.md" })).toEndWith("one\n");
  });

  test("it exits when its input ends, and at once if the root is missing", async () => {
    for (const input of [undefined, "", "nonsense\n"]) {
      expect(await run(["mcp"], { cwd: project(), runtime, input })).toMatchObject({ code: 0, stdout: "" });
    }
    expect(await run(["mcp", "--root", "missing"], { runtime })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Cannot open the project "missing"'),
    });
  });
});

test("the map keeps to the default budget, the server's or the call's", async () => {
  const routes = Array.from({ length: 700 }, (_, index) => [
    `app/api/thing-${index}/route.ts`,
    "export function GET() {}",
  ]);
  const root = project({ ...APP, ...Object.fromEntries(routes) });
  const [usual, small] = [await connect(root), await connect(root, "bun", ["--budget", "800"])];
  expect(countTokens(await usual.ask("map"))).toBeWithin(2000, 4001);
  expect(countTokens(await small.ask("map"))).toBeWithin(400, 801);
  expect(countTokens(await small.ask("map", { budget: 1500 }))).toBeWithin(801, 1501);
});

test("each connection has its own record, unless --session names one", async () => {
  const root = project(APP);
  await (await connect(root, "bun", ["--session", "s"])).ask("read", { path: "a.md" });
  write(root, { "a.md": "two\n" });
  expect(await (await connect(root)).ask("changes")).toStartWith("This server has no record");
  expect(await (await connect(root, "bun", ["--session", "s", "--lang", "ko"])).ask("changes")).toEndWith(NOTICE.ko);
});

test("news is told again if its call is cancelled, before or after the answer", async () => {
  const root = project(APP);
  const { client, ask } = await connect(root);
  const { transport } = client;
  const cancel = (requestId) =>
    transport.send({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId } });
  const call = (id) =>
    transport.send({ jsonrpc: "2.0", id, method: "tools/call", params: { name: "changes", arguments: {} } });
  await ask("read", { path: "a.md" });
  write(root, { "a.md": "two\n" });
  await Promise.all([call("early"), cancel("early")]);
  await client.ping();
  expect(await ask("changes")).toContain("+two");

  write(root, { "a.md": "three\n" });
  const { onmessage } = transport;
  await new Promise((resolve) => {
    transport.onmessage = (message) => (message.id === "late" ? resolve() : onmessage(message));
    call("late");
  });
  await cancel("late");
  expect(await ask("changes")).toContain("+three");
  expect(await ask("changes")).toStartWith("Nothing");
});
