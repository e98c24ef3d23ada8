import { expect, test } from "bun:test";
import { query } from "../../lib/query/io/query.ts";
import { project } from "../support/project.ts";

const caveatsOf = async (files) => (await query({ root: project(files), kind: "entry" })).caveats;

test("`entry` names the languages in which it would find none", async () => {
  const read = { "a.ts": "", "b.py": "", "c.prisma": "", "d.md": "" };
  expect(await caveatsOf(read)).toEqual([]);
  expect(await caveatsOf({ ...read, "job.rb": "class Job; end\n", "main.go": "package main\n" })).toEqual([
    "Jobs, commands and other entry points are not read from .rb, .go files.",
  ]);
});
