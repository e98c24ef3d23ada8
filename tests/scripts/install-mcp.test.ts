// `install HOST --mcp`.
import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { HOSTS } from "../../lib/agents/hosts/list.ts";
import { parseJsonc } from "../../lib/base/input/json.ts";
import { install } from "../../scripts/install.ts";
import { awkwardProject, contents } from "../agents/install/support.ts";
import { project, read, write } from "../support/project.ts";

const FILES = Object.fromEntries(HOSTS.map(({ id, mcpSettings }) => [id, mcpSettings]));

function serversOf(root, target) {
  const text = read(root, FILES[target]).replace(/^\uFEFF/, "");
  if (target === "opencode") return { freshmap: { args: JSON.parse(/^const SERVER = (.*);$/m.exec(text)[1]) } };
  return target === "codex" ? parse(text).mcp_servers : parseJsonc(text, "file").mcpServers;
}

test.each(Object.keys(FILES))(
  "%s: the server is added once, outlives a plain install, and leaves no trace",
  async (target) => {
    const root = awkwardProject({});
    await install({ root, target, mcp: true });
    expect(serversOf(root, target).freshmap.args.slice(-3)).toEqual(["mcp", "--root", root]);
    for (const mcp of [true, false]) expect((await install({ root, target, mcp })).files).toEqual([]);
    await install({ root, target, lang: "ko" });
    expect(serversOf(root, target).freshmap.args.slice(-2)).toEqual(["--lang", "ko"]);
    await install({ root, target, remove: true });
    expect([existsSync(root), contents(root)]).toEqual([true, []]);
  },
);

test.each([
  ["claude", '\uFEFF{\r\n\t"mcpServers": {\r\n\t\t"db": { "command": "db" } // ours\r\n\t}\r\n}'],
  ["claude", '{ "mcpServers": {} }\n'],
  ["gemini", '{ "theme": "dark", "hooks": {}, "mcpServers": {} }'],
  ["gemini", '{\n  "theme": "dark"\n}\n'],
  ["codex", '\uFEFFmodel = "x" # 모델\r\n\r\n[mcp_servers.db]\r\ncommand = "db"'],
  ["codex", '[mcp_servers.db]\ncommand = "db" \n\n'],
  ["codex", ""],
])("%s: the bytes of %j come back", async (target, text) => {
  const root = project({ [FILES[target]]: text });
  await install({ root, target, mcp: true });
  await install({ root, target, mcp: true, lang: "ko" });
  expect(Object.keys(serversOf(root, target))).toEqual(text.includes("db") ? ["db", "freshmap"] : ["freshmap"]);
  await install({ root, target, remove: true });
  expect(read(root, FILES[target])).toBe(text);
});

test("in TOML, what was added to our table goes with it, and other tables stay", async () => {
  const root = project({ [FILES.codex]: 'model = "x"\n' });
  await install({ root, target: "codex", mcp: true });
  const ours = 'enabled = true\n\n[mcp_servers.freshmap.tools.query]\napproval_mode = "approve"\n';
  const theirs = '\n# Mine.\n[mcp_servers.freshmap2]\ncommand = "db"\n';
  write(root, { [FILES.codex]: read(root, FILES.codex) + ours + theirs });
  await install({ root, target: "codex", remove: true });
  expect(read(root, FILES.codex)).toBe(`model = "x"\n${theirs}`);
});

test.each([
  ["claude", '{"mcpServers": {"freshmap": {"command": "freshmap", "args": ["mcp"]}}}'],
  ["codex", '[mcp_servers.freshmap]\ncommand = "freshmap"\n'],
])("%s: a server that the user wrote is left alone", async (target, text) => {
  const root = project({ [FILES[target]]: text });
  expect((await install({ root, target, mcp: true })).skipped).toMatchObject([{ path: join(root, FILES[target]) }]);
  await install({ root, target, remove: true });
  expect(read(root, FILES[target])).toBe(text);
});

test.each([
  ["claude", '{"mcpServers": []}'],
  ["codex", "model = \n"],
  ["codex", 'mcp_servers = { db = { command = "db" } }\n'],
])("%s: %j is refused before anything is written, and stops no plain install", async (target, text) => {
  const root = project({ [FILES[target]]: text });
  const before = contents(root);
  await expect(install({ root, target, mcp: true })).rejects.toMatchObject({ code: "bad_input" });
  expect(contents(root)).toEqual(before);
  expect((await install({ root, target })).files).toHaveLength(1);
});
