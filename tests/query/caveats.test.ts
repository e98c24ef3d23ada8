import { expect, test } from "bun:test";
import { join } from "node:path";
import { subfolderCaveats } from "../../lib/base/io/subfolder.ts";
import { caveatsOf } from "../../lib/query/caveats.ts";
import { mapOf } from "../support/link.ts";
import { repository, write } from "../support/project.ts";
import { asking } from "../support/symbols.ts";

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
  expect(caveatsOf(map, ["symbols"], ["e.ts"])).toEqual([expect.stringMatching(/of e\.ts.* a\.ts.*2 other places/)]);
});

test("a tracked folder is part of its repository, and the top or an untracked one is not", () => {
  const root = repository({ "app/a.ts": "" });
  write(root, { "other/b.ts": "" });
  expect(subfolderCaveats(join(root, "app"))).toEqual([expect.stringContaining(`--root ${root}`)]);
  expect([root, join(root, "other")].flatMap(subfolderCaveats)).toEqual([]);
});

test("what is not read is a caveat only where it could hold more of the answer", async () => {
  const ask = await asking({
    "config/routes.rb": 'Rails.application.routes.draw do\n  get "/pots", to: "pots#index"\nend',
    "Kiln.java": "public class Kiln { public void fire() {} }",
    "app/main.dart": "",
    "Main.kt": "",
    "server.js": 'import { Server } from "socket.io"; import hapi from "@hapi/hapi";',
  });
  expect((await ask("route", "GET /pots")).caveats).toEqual([]);
  expect((await ask("callers", "fire")).caveats).toEqual([expect.stringMatching(/^Source in Kotlin \(1 file\) is/)]);
  expect((await ask("route", "GET /jugs")).caveats.join()).toMatch(/Dart.*hapi/);
  expect((await ask("entry", "")).caveats.join()).toContain("socket.io");
});
