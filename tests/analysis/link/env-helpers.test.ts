// Variables that are named through a helper, as `NAME file:line`, with a `?` where the call gives a default.
import { expect, test } from "bun:test";
import { gapLines, linked, mapOf } from "../../support/link.ts";

const readsOf = ({ env }) =>
  env.flatMap(({ name, reads }) => reads.map((at) => `${name}${at.has_default ? "?" : ""} ${at.file}:${at.line}`));

test("JavaScript: through a barrel, another name, a second helper, a default export and require", async () => {
  const map = await mapOf({
    "lib/env.ts": `const read = (key: string) => process?.env?.[key as string];
export function required(name: string, error?: Error) { return read(name) ?? fail(error); }
export const label = (text: string) => read("LABEL") + text;
export { read as env };`,
    "lib/index.ts": 'export * from "./env";',
    "lib/deno.ts": "export default function setting(name) { return Deno.env.get(name); }",
    "lib/old.cjs": "function need(name) { return process.env[name]; }\nmodule.exports = { need };",
    "a.ts": `import { env, label, required as must } from "./lib"; import setting from "./lib/deno";
must("DB_URL", new Error("none")); label("NOT_ONE");
env("PORT") ?? 3000; process.env.DB_URL; setting("MODE", "dev");`,
    "b.cjs": 'const { need } = require("./lib/old.cjs");\nneed("TOKEN");',
    "c.vue": '<script setup>\nimport { env } from "./lib/env";\nenv("TITLE");\n</script>',
    "other.ts": 'import { env } from "elsewhere";\nenv("NOT_OURS");',
  });
  expect(readsOf(map)).toEqual([
    "DB_URL a.ts:2",
    "DB_URL a.ts:3",
    "LABEL lib/env.ts:3",
    "MODE? a.ts:3",
    "PORT? a.ts:3",
    "TITLE c.vue:3",
    "TOKEN b.cjs:2",
  ]);
  expect(map.gaps.map(({ file }) => file)).toEqual(["lib/deno.ts", "lib/env.ts", "lib/old.cjs"]);
});

test("Python: through a package, another name and a second helper", async () => {
  const map = await mapOf({
    "util/__init__.py": "from .env import flag, text\n",
    "util/env.py": `import os
def text(name, default=None):
    return os.environ.get(name, default)
def flag(name: str) -> bool:
    return text(name) == "1"
def label(caption):
    return text("LABEL") + caption
`,
    "main.py": `from util import flag as on, text
from util.env import label
on("DEBUG"), label("NOT_ONE")
text("HOST", default="localhost"), text("PORT") or 80
`,
  });
  expect(readsOf(map)).toEqual(["DEBUG main.py:3", "HOST? main.py:4", "LABEL util/env.py:7", "PORT? main.py:4"]);
  expect(gapLines(map)).toEqual(["util/env.py:3 reads an environment variable whose name is computed at run time"]);
});

test("an edit of the helper alone changes what its callers read", async () => {
  const caller = { "a.ts": 'import { get } from "./get";\nget("PORT");' };
  const before = await linked({ ...caller, "get.ts": "export const get = (name) => process.env[name];" });
  const after = await linked({ ...caller, "get.ts": "export const get = (name) => table[name];" }, before);
  expect([readsOf(before.map), readsOf(after.map)]).toEqual([["PORT a.ts:2"], []]);
});

test("an argument that could be a key is not kept", async () => {
  const text = 'function f() { connect("AKIA1B2C3D4E5F6G7H8I9J"); login("HUNTER2"); }';
  const { sources } = await linked({ "a.ts": text });
  expect(JSON.stringify(sources.files)).not.toMatch(/AKIA|HUNTER2/);
});
