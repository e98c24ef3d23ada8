// The operations that hooks call in-process.
import { expect, test } from "bun:test";
import { existsSync, mkdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { catchUp, record, validate } from "../../scripts/validate.ts";
import { project, write } from "../support/project.ts";
import { bin, checkout, RUNTIMES, start } from "../support/run.ts";
import { indexOf, storeHolds } from "../validate/support.ts";

const NOTHING = { changed: [], deleted: [], unreadable: [], damaged: false, notice: null };

test("a conversation that has read nothing hears nothing, and leaves no state", async () => {
  const root = project({ "a.md": "a" });
  expect(await catchUp({ root, session: "s" })).toEqual(NOTHING);
  expect(existsSync(join(root, ".freshmap"))).toBe(false);
});

test("every change by others is told once, and a deleted file hides none", async () => {
  const root = project({ "[a].md": "gone words", "b.md": "one\n", "c.md": "same", "d.md": "d", "unread.md": "1" });
  const options = { root, session: "../id" };
  await record({ ...options, paths: [join(root, "[a].md"), "b.md", "c.md", "d.md"] });
  for (const name of ["[a].md", "d.md"]) rmSync(join(root, name));
  mkdirSync(join(root, "d.md"));
  write(root, { "b.md": "two\n", "unread.md": "2" });
  utimesSync(join(root, "c.md"), 1000, 1000);
  const news = {
    changed: [{ path: "b.md", diff: "--- a/b.md\n+++ b/b.md\n@@ -1,1 +1,1 @@\n-one\n+two\n" }],
    deleted: ["[a].md"],
    unreadable: [{ path: "d.md", reason: "it is a folder" }],
  };
  expect(await catchUp({ ...options, check: true })).toMatchObject(news);
  expect(await catchUp(options)).toMatchObject(news);
  expect(await catchUp(options)).toEqual(NOTHING);
  expect(storeHolds(root, "gone words")).toBe(false);
  expect((await validate({ ...options, quiet: true })).sync_event).toBe(true);
});

test("the reader's own edit or deletion, and a touch, are no news and raise no flag", async () => {
  const root = project({ "a.md": "1", "b.md": "1", "../outside.md": "x" });
  const options = { root, session: "s", paths: ["a.md", "b.md", "../outside.md"] };
  await record(options);
  write(root, { "a.md": "2" });
  rmSync(join(root, "b.md"));
  expect((await record(options)).skipped.map(({ path }) => path)).toEqual(["../outside.md", "b.md"]);
  utimesSync(join(root, "a.md"), 1000, 1000);
  expect(await catchUp(options)).toEqual(NOTHING);
  expect((await validate({ root, session: "s", quiet: true })).sync_event).toBe(false);
});

test("a changed secret is named without a diff, and a lost record is owned up to", async () => {
  const root = project({ ".env": "A=1" });
  await record({ root, session: "s", paths: [".env"] });
  write(root, { ".env": "A=2" });
  expect((await catchUp({ root, session: "s" })).changed).toEqual([{ path: ".env", withheld: "secret file" }]);
  writeFileSync(indexOf(root), "{");
  expect(await catchUp({ root, session: "s" })).toEqual({ ...NOTHING, damaged: true });
  expect(await catchUp({ root, session: "s" })).toEqual(NOTHING);
});

test.each(RUNTIMES)("neither operation prints anything on %s", async (runtime) => {
  const script = `import { writeFileSync } from "node:fs";
    import { catchUp, record } from ${JSON.stringify(join(checkout, "scripts/validate.ts"))};
    await record({ session: "s", paths: ["a.md"] });
    writeFileSync("a.md", "two");
    process.exitCode = (await catchUp({ session: "s" })).changed.length;`;
  const cwd = project({ "a.md": "one", "hook.ts": script });
  const launcher = bin(runtime).slice(0, -1);
  expect(await start([...launcher, "hook.ts"], { cwd }).done).toMatchObject({ code: 1, stdout: "", stderr: "" });
});
