// The library checks its options as the commands do, and the setting `output` gives every command one map.
import { expect, test } from "bun:test";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as library from "../../scripts/index.ts";
import { agent } from "../agents/guard/support.ts";
import { declaring } from "../support/map.ts";
import { project, read, write } from "../support/project.ts";

test.each([
  ["map", { outptu: "MAP.md" }, 'map() has no option "outptu"'],
  ["patch", { "changed-files": [] }, 'has no option "changed-files"'],
  ["hash", { paths: "a.md" }, "takes an array of strings"],
  ["render", { format: "xml" }, "one of markdown"],
  ["query", { kind: "route", text: "/", limit: "5" }, "a whole number"],
  ["query", { kind: "route", text: "/", detial: true }, '"detial"'],
  ["validate", { sesion: "s" }, '"sesion"'],
  ["diff", { ref: "HEAD", merge_base: true }, '"merge_base"'],
  ["orchestrate", { action: "start" }, "one of plan"],
])("%s refuses %j, and writes nothing", async (name, options, words) => {
  const root = project();
  const failure = await { ...library }[name]({ root, ...options }).catch((error) => error);
  expect([failure.code, failure.message]).toEqual(["usage", expect.stringContaining(words)]);
  expect(existsSync(join(root, ".freshmap"))).toBe(false);
});

test("map, render and the hooks write the map that the settings name, and it is no news", async () => {
  const root = project({ "freshmap.json": { output: "docs/MAP.md" }, "a.ts": declaring("First") });
  expect((await library.map({ root })).output).toBe(join(root, "docs/MAP.md"));
  write(root, { "a.ts": declaring("Second") });
  await library.patch({ root });
  await library.render({ root, sections: ["types"] });
  expect(read(root, "docs/MAP.md")).toContain("First");
  expect((await library.render({ root })).markdown).toBe(read(root, "docs/MAP.md"));
  const me = agent(root, "gemini");
  await me.read("docs/MAP.md");
  expect(await me.write("a.ts", declaring("Third"))).toEqual({ text: "" });
  expect([read(root, "docs/MAP.md").includes("Third"), existsSync(join(root, ".freshmap/repo.md"))]).toEqual([
    true,
    false,
  ]);
});

test.each([
  ["../MAP.md", "unsafe_path"],
  ["out/MAP.md", "unsafe_path"],
  [".git/x.md", "unsafe_path"],
  ["run.sh", "bad_input"],
  ["README.md", "foreign_output"],
])("the setting cannot have %s written", async (output, code) => {
  const root = project({ "freshmap.json": { output }, "README.md": "mine" });
  symlinkSync("..", join(root, "out"));
  await expect(library.map({ root })).rejects.toMatchObject({ code });
});
