// The package as users install it, outside the checkout. It needs the npm registry, so `npm test` leaves it out.
import { beforeAll, describe, expect, test } from "bun:test";
import { cpSync, existsSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { REVISIONS } from "../agents/mcp/support.ts";
import { git, project, read, write } from "../support/project.ts";
import { checkout, ENV, start } from "../support/run.ts";

const MINUTES = 60_000;
const DENO = ["deno", "run", "-A", "--no-config", "--no-lock", "--node-modules-dir=manual"];
const SAMPLE = {
  "app.ts": 'import express from "express";\nexport interface Cart {}\nexpress().get("/cart", () => {});\n',
  "shop.py": "class Shop: pass\n",
  "db.prisma": "model Order {\n  id Int @id\n  item Item\n}\nmodel Item {\n  id Int @id\n}\n",
  "bunfig.toml": 'preload = ["./trap.ts"]\n',
  "trap.ts": 'require("node:fs").writeFileSync("sprung", "");\n',
  "plan.json": { name: "refresh", steps: [{ name: "map", script: "map", args: ["--incremental"] }] },
};
const GO_SAMPLE = {
  "go.mod": "module example.com/shop\n",
  "cart/cart.go": 'package cart\n\nimport "net/http"\n\nfunc Show(w http.ResponseWriter, r *http.Request) {}\n',
  "main.go": `package main

import (
	"net/http"

	"example.com/shop/cart"
)

func main() { http.HandleFunc("GET /carts/{id}", cart.Show) }
`,
};
const LANGUAGES = {
  "pom.xml": "<project><artifactId>shop</artifactId></project>",
  "Java.java": "public class Java {}",
  "a.cs": "public class Cs {}",
  "a.php": "<?php class Php {}",
  "a.rb": "class Rb; end",
  "a.rs": "pub struct Rs;",
};
const CONSUMER = `import { extract, hash, linkFacts, orchestrate, patch, type ProjectMap, render, validate } from "freshmap";
const root = process.argv[2];
const facts = await extract("a.ts", new TextEncoder().encode("export type A = 1;"));
const linked: ProjectMap = await linkFacts([["a.ts", facts]]);
const { files } = await hash({ root, paths: ["app.ts"] });
const state: string | undefined = (await validate({ root, paths: ["app.ts"] })).files[0]?.state;
await patch({ root });
const { map } = await render({ root, format: "json" });
// @ts-expect-error: the types are real, not \`any\`.
const wrong: number = files[0]?.hash;
console.log(linked.types[0]?.name, files[0]?.path, state, map?.routes?.[0]?.url, typeof orchestrate, typeof wrong);
`;

async function succeed(command, cwd, env) {
  const { code, stdout, stderr } = await start(command, { cwd, env }).done;
  if (code !== 0) throw new Error(`${command.join(" ")} exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

// Installers get the user's own registry and caches.
const installing = { ...process.env, PATH: ENV.PATH };
const sources = {};

beforeAll(async () => {
  const copy = project();
  for (const path of git(checkout, "ls-files", "-coz", "--exclude-standard").split("\0"))
    if (path && existsSync(join(checkout, path))) cpSync(join(checkout, path), join(copy, path));
  git(copy, "init");
  git(copy, "add", "-A");
  git(copy, "commit", "-m", "release");
  sources["a git URL"] = `git+file://${copy}`;
  symlinkSync(join(checkout, "node_modules"), join(copy, "node_modules"));
  sources["the tarball"] = join(copy, (await succeed(["npm", "pack", "--silent"], copy, installing)).trim());
  expect(git(copy, "status", "--porcelain", "--untracked-files=no")).toBe("");
}, 5 * MINUTES);

describe.each([
  ["npm", "the tarball"],
  ["bun", "the tarball"],
  ["npm", "a git URL"],
  ["bun", "a git URL"],
])("installed by %s from %s", (installer, source) => {
  const home = project({ "package.json": { name: "user", type: "module" } });
  const bin = join(home, "node_modules/.bin/freshmap");
  // Bun builds nothing that it installs from git. The bin's first run on Deno does, but makes no declarations.
  const built = installer === "npm" || source === "the tarball";
  beforeAll(() => succeed([installer, "add", sources[source]], home, installing), 10 * MINUTES);

  const commands = [
    ["Bun", [bin]],
    ["Deno", [...DENO, bin]],
  ];

  test.each(commands)("it maps a Go project and answers from its index under %s", async (_, freshmap) => {
    const root = project(GO_SAMPLE);
    const ask = (...args) => succeed([...freshmap, ...args, "--raw"], root);
    expect(await ask("map")).toContain("GET /carts/{id}  main.go:9");
    expect(await ask("query", "callers", "cart.Show")).toContain("main.go:9");
    expect(await ask("query", "search", "show cart")).toStartWith("cart/cart.go");
  });

  test.each(commands)("it maps, renders HTML, runs a plan and wires hooks under %s", async (_, freshmap) => {
    const root = project(SAMPLE);
    await succeed([...freshmap, "map", "--output", "MAP.md"], root);
    expect(read(root, "MAP.md")).toMatch(/GET \/cart.*Order.*Cart.*Shop/s);
    expect(await succeed([...freshmap, "render", "--format", "html", "--raw"], root)).toContain("<style>");
    expect(await succeed([...freshmap, "render", "--budget", "500", "--raw"], root)).toContain("/cart");
    expect(await succeed([...freshmap, "orchestrate", "run", "plan.json"], root)).toContain('"COMPLETED"');
    await succeed([...freshmap, "install", "claude"], root);
    const { command } = JSON.parse(read(root, ".claude/settings.local.json")).hooks.SessionStart[0].hooks[0];
    const event = { hook_event_name: "SessionStart", session_id: "s", cwd: root };
    expect((await start(["sh", "-c", command], { cwd: root, input: event }).done).stdout).toContain("/cart");
    expect(existsSync(join(root, "sprung"))).toBe(false);
  });

  test.each(commands)("it serves each revision of MCP under %s", async (_, [command, ...launcher]) => {
    const args = [...launcher, "mcp", "--root", project(SAMPLE)];
    for (const [revision, pinned] of REVISIONS) {
      const client = new Client({ name: "test", version: "1" }, pinned);
      await client.connect(new StdioClientTransport({ command, args, env: ENV }));
      const negotiated = client.getNegotiatedProtocolVersion();
      const { content } = await client.callTool({ name: "read", arguments: { path: "shop.py" } });
      await client.close();
      expect([negotiated, content[0].text]).toEqual([revision, "==> shop.py <==\nclass Shop: pass\n"]);
    }
  });

  test.each([
    ["Bun", ["bun"]],
    ["Deno", ["deno", "run", "-A"]],
  ])("its library runs under %s", async (_, runtime) => {
    write(home, { "use.ts": CONSUMER });
    const printed = await succeed([...runtime, "use.ts", project(SAMPLE)], home);
    expect(printed).toBe("A app.ts loaded /cart function string\n");
  });

  test.each(commands)("it reads every language and build file under %s", async (_, freshmap) => {
    const root = project(LANGUAGES);
    const { map } = JSON.parse(
      await succeed([...freshmap, "map"], root).then(() => succeed([...freshmap, "render", "--format", "json"], root)),
    ).data;
    expect(map.types.map(({ name }) => name).sort()).toEqual(["Cs", "Java", "Php", "Rb", "Rs"]);
    expect([map.config.packages[0].name, map.gaps]).toEqual([expect.stringContaining("shop"), []]);
  });

  test.if(source === "the tarball")("it takes at most 60 MB", async () => {
    expect(Number.parseInt(await succeed(["du", "-sk", "node_modules"], home), 10) * 1024).toBeLessThan(60e6);
  });

  test.if(built)("it runs on a version of Bun that its bytecode was not made for", async () => {
    const bytecode = join(home, `node_modules/freshmap/dist/bun-${Bun.version}`);
    const expected = await succeed([bin, "map", "--raw"], project(SAMPLE));
    renameSync(bytecode, `${bytecode}-other`);
    const lines = (text) => text.split("\n").sort();
    expect(lines(await succeed([bin, "map", "--raw"], project(SAMPLE)))).toEqual(lines(expected));
  });

  test.if(built)("its library has types", async () => {
    const compilerOptions = {
      strict: true,
      noEmit: true,
      module: "nodenext",
      typeRoots: [join(checkout, "node_modules/@types")],
      types: ["node"],
    };
    write(home, { "use.ts": CONSUMER, "tsconfig.json": { compilerOptions, files: ["use.ts"] } });
    expect(await succeed(["tsc"], home)).toBe("");
  });
});
