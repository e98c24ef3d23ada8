// Writers exclude each other across runtimes and programs, and readers need no lock.
import { expect, test } from "bun:test";
import { once } from "node:events";
import { join } from "node:path";
import { CACHE, declaring, fingerprint, mapped, storedTypes, succeed, temporaryFiles } from "../support/map.ts";
import { project, read, write } from "../support/project.ts";
import { RUNTIMES, run, start } from "../support/run.ts";

const PATIENT = ["--lock-timeout", "110"];

/** flock(1) holding the project's lock until it is killed. */
async function holdLock(root) {
  const holder = start(["flock", "--no-fork", join(root, ".freshmap/lock"), "sh", "-c", "echo held; exec sleep 110"]);
  await once(holder.child.stdout, "data");
  return async () => {
    holder.child.kill("SIGKILL");
    await holder.done;
  };
}

test("after a holder has died, 16 writers on both runtimes lose no update", async () => {
  const names = Array.from({ length: 16 }, (_, at) => `T${at}`);
  const root = await mapped(Object.fromEntries(names.map((name) => [`${name}.ts`, ""])));
  await (await holdLock(root))();
  for (const name of names) write(root, { [`${name}.ts`]: declaring(name) });
  const results = await Promise.all(
    names.map((name, at) => succeed(root, ["patch", `${name}.ts`, ...PATIENT], { runtime: RUNTIMES[at % 2] })),
  );
  expect(results.map(({ changed }) => changed)).toEqual(names.map((name) => [`${name}.ts`]));
  expect(results.map(({ version }) => version).sort((a, b) => a - b)).toEqual(names.map((_, at) => at + 2));
  expect(await storedTypes(root)).toEqual(names.toSorted());
  expect(temporaryFiles(root)).toEqual([]);
});

test("of writers that start together with no state folder and expect no cache, one wins", async () => {
  const cwd = project({ "a.txt": "" });
  const args = ["patch", "--expect-version", "0", "--state-dir", "state", ...PATIENT];
  const results = await Promise.all([0, 1, 0, 0].map((at) => run(args, { cwd, runtime: RUNTIMES[at] })));
  expect(results.map(({ data }) => data.code ?? "stored").sort()).toEqual([
    "stored",
    ...Array(3).fill("version_conflict"),
  ]);
  expect(read(cwd, "state/.gitignore")).toBe("*\n");
});

test.each(RUNTIMES)("a holder of flock(1) makes writers time out, and lets readers through (%s)", async (runtime) => {
  const cwd = await mapped({ "a.txt": "" });
  write(cwd, { "b.txt": "" });
  const before = fingerprint(cwd);
  const release = await holdLock(cwd);
  try {
    for (const args of [["patch"], ["map"], ["render", "--output", "MAP.md"]]) {
      const { code, data } = await run([...args, "--lock-timeout", "0.05"], { cwd, runtime });
      expect([code, data]).toEqual([75, { code: "lock_timeout", lock: join(cwd, ".freshmap/lock") }]);
    }
    expect((await succeed(cwd, ["render"], { runtime })).version).toBe(1);
    expect(fingerprint(cwd)).toEqual(before);
  } finally {
    const waiting = succeed(cwd, ["patch", ...PATIENT], { runtime });
    await release();
    expect((await waiting).added).toEqual(["b.txt"]);
  }
});

test("a reader that polls sees only whole versions of the map and the cache", async () => {
  const files = Array.from({ length: 300 }, (_, at) => [`folder-${at}/${"long".repeat(20)}.txt`, ""]);
  const root = await mapped(Object.fromEntries(files), "--output", "MAP.md");
  const written = new Set([read(root, "MAP.md"), read(root, CACHE)]);
  const seen = new Set();
  for (let round = 0; round < 8; round++) {
    write(root, { [`new-${round}.txt`]: "" });
    const update = succeed(root, ["map", "--incremental", "--output", "MAP.md"], { runtime: RUNTIMES[round % 2] });
    for (; Bun.peek.status(update) === "pending"; await new Promise(setImmediate)) {
      seen.add(read(root, "MAP.md")).add(read(root, CACHE));
    }
    await update;
    written.add(read(root, "MAP.md")).add(read(root, CACHE));
  }
  expect(written.size).toBe(18);
  expect(seen.size).toBeGreaterThanOrEqual(16);
  expect([...seen].filter((text) => !written.has(text))).toEqual([]);
});
