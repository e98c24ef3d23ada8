import { expect, test } from "bun:test";
import { join } from "node:path";
import { caveatsOf } from "../../../lib/analysis/link/caveats.ts";
import { subfolderCaveats } from "../../../lib/base/io/subfolder.ts";
import { mapOf } from "../../support/link.ts";
import { repository, write } from "../../support/project.ts";

test("a gap is a caveat only for the answers that it bears on", async () => {
  const map = await mapOf({
    "a.ts": 'import "./gone";',
    "b.ts": "export const read = (name) => process.env[name];",
    "c.ts": 'import hapi from "@hapi/hapi";',
  });
  expect(caveatsOf(map, ["imports"])).toEqual([expect.stringContaining('a.ts:1 (imports "./gone"')]);
  expect(caveatsOf(map, ["env"])).toEqual([expect.stringContaining("b.ts:1")]);
  expect(caveatsOf(map, ["routes"])).toEqual(["The project uses @hapi/hapi, whose routes are not read."]);
  expect(caveatsOf(map, ["models", "symbols"])).toEqual([]);
});

test("a file that did not parse bears on every answer, and those asked about are named first", async () => {
  const map = await mapOf(Object.fromEntries([..."abcde"].map((name) => [`${name}.ts`, "export const = ;"])));
  expect(caveatsOf(map, ["symbols"], ["e.ts"])).toEqual([expect.stringMatching(/of e\.ts .* a\.ts .*2 more gaps/)]);
});

test("a tracked folder is part of its repository, and the top or an untracked one is not", () => {
  const root = repository({ "app/a.ts": "" });
  write(root, { "other/b.ts": "" });
  expect(subfolderCaveats(join(root, "app"))).toEqual([expect.stringContaining(`--root ${root}`)]);
  expect([root, join(root, "other")].flatMap(subfolderCaveats)).toEqual([]);
});
