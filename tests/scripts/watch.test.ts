// `map --watch`, as a real process on both runtimes.
import { afterEach, describe, expect, test } from "bun:test";
import { appendFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "../../lib/base/io/lock.ts";
import { declaring, succeed, temporaryFiles } from "../support/map.ts";
import { git, project, read, repository, write } from "../support/project.ts";
import { bin, RUNTIMES, run, start, until } from "../support/run.ts";
import { CTRL_C, runOnTerminal } from "../support/terminal.ts";

const FILES = { "src/deep/a.ts": declaring("First"), ".gitignore": "build\n*.log\n" };
const children = [];

afterEach(() => {
  for (const child of children.splice(0)) child.kill("SIGKILL");
});

/** Starts watching. `after(change)` makes a change, and gives the next envelope's data. */
function watching(root, runtime, ...args) {
  const { child, done } = start([...bin(runtime), "map", root, "--watch", "--output", join(root, "MAP.md"), ...args]);
  children.push(child);
  let printed = "";
  let taken = 0;
  child.stdout.on("data", (chunk) => {
    printed += chunk;
  });
  const lines = () => printed.split("\n").slice(0, -1);
  // The periodic sweep would find any change in the end, so the wait is shorter than its period.
  const next = async () => {
    const deadline = Date.now() + 20_000;
    await until(() => lines().length > taken || Date.now() > deadline);
    return JSON.parse(lines()[taken++] ?? "{}").data;
  };
  // Under the lock, a change of several steps is one update however slow the machine. An impatient watch would fail.
  const after = async (change) => {
    if (args.includes("--lock-timeout")) change();
    else await withLock(join(root, ".freshmap/lock"), 60, async () => change());
    return next();
  };
  return { child, done, lines, next, after, writing: (files) => after(() => write(root, files)) };
}

/** The inodes that a process has asked Linux to watch. */
function watchedInodes(pid) {
  const infos = readdirSync(`/proc/${pid}/fdinfo`).map((fd) =>
    existsSync(`/proc/${pid}/fdinfo/${fd}`) ? read(`/proc/${pid}/fdinfo`, fd) : "",
  );
  return [...infos.join("").matchAll(/^inotify .*? ino:([\da-f]+)/gm)].map(([, hex]) => Number.parseInt(hex, 16));
}

describe.each(RUNTIMES)("on %s", (runtime) => {
  test("each change is one line, its own writes are none, and the end is a full scan's", async () => {
    const root = project(FILES);
    const watch = watching(root, runtime);
    expect(await watch.next()).toMatchObject({ version: 1, full_scan: true });
    expect(await watch.writing({ "src/deep/a.ts": declaring("Second") })).toMatchObject({
      changed: ["src/deep/a.ts"],
      parsed: 1,
    });
    expect(read(root, "MAP.md")).toContain("Second");
    const burst = Object.fromEntries(
      Array.from({ length: 20 }, (_, index) => [`src/주문 ${index}.ts`, declaring(`T${index}`)]),
    );
    expect((await watch.writing(burst)).added).toHaveLength(20);
    expect(await watch.after(() => rmSync(join(root, "src/deep/a.ts")))).toMatchObject({ removed: ["src/deep/a.ts"] });
    rmSync(join(root, "MAP.md"));
    await until(() => existsSync(join(root, "MAP.md")));
    watch.child.kill("SIGTERM");
    expect(await watch.done).toMatchObject({ code: 130, signal: null });
    expect(watch.lines()).toHaveLength(4);
    expect([(await succeed(root, ["map", "--check", "-o", "MAP.md"])).drift, temporaryFiles(root)]).toEqual([[], []]);
  });

  test("it follows a folder that is moved, made empty, made again or brought in", async () => {
    const root = project({ ...FILES, "../outside/in/x.ts": "" });
    const watch = watching(root, runtime);
    await watch.next();
    const moved = await watch.after(() => renameSync(join(root, "src"), join(root, "lib")));
    expect(moved).toMatchObject({ added: ["lib/deep/a.ts"], removed: ["src/deep/a.ts"] });
    expect((await watch.writing({ "lib/deep/b.ts": "" })).added).toEqual(["lib/deep/b.ts"]);
    mkdirSync(join(root, "later/empty"), { recursive: true });
    await watch.writing({ "top.ts": "" });
    expect((await watch.writing({ "later/empty/k.ts": "" })).added).toEqual(["later/empty/k.ts"]);
    await watch.after(() => {
      rmSync(join(root, "lib"), { recursive: true });
      mkdirSync(join(root, "lib/deep"), { recursive: true });
    });
    expect((await watch.writing({ "lib/deep/c.ts": "" })).added).toEqual(["lib/deep/c.ts"]);
    await watch.after(() => renameSync(join(root, "../outside"), join(root, "src")));
    expect((await watch.writing({ "src/in/y.ts": "" })).added).toEqual(["src/in/y.ts"]);
  });

  test("it follows ignore files, git's index and a switch of branch, from a subfolder", async () => {
    const top = repository({ "web/a.ts": declaring("First"), ".gitignore": "build\nMAP.md\n" });
    git(top, "checkout", "-b", "side");
    write(top, { "web/new/b.ts": declaring("Second") });
    git(top, "add", "-A");
    git(top, "commit", "-m", "second");
    const root = join(top, "web");
    write(root, { "build/c.ts": "", "build/d.ts": "" });
    const watch = watching(root, runtime);
    await watch.next();
    expect((await watch.after(() => git(top, "checkout", "main"))).removed).toEqual(["new/b.ts"]);
    expect((await watch.after(() => git(top, "checkout", "side"))).added).toEqual(["new/b.ts"]);
    expect((await watch.after(() => git(root, "add", "-f", "build/c.ts"))).added).toEqual(["build/c.ts"]);
    expect((await watch.writing({ "../.gitignore": "MAP.md\n" })).added).toEqual(["build/d.ts"]);
    expect((await watch.writing({ "build/e.ts": "" })).added).toEqual(["build/e.ts"]);
    expect((await watch.writing({ "build/.gitignore": "*\n" })).removed).toEqual(["build/d.ts", "build/e.ts"]);
    expect((await watch.writing({ "../.git/info/exclude": "f.ts\n", "f.ts": "", "g.ts": "" })).added).toEqual(["g.ts"]);
  });

  test.if(process.platform === "linux")(
    "ignored folders and files have no watch, and a busy log neither starts nor delays an update",
    async () => {
      const root = project({ ...FILES, "node_modules/p/i.js": "", "build/o.js": "", "vendor/v.js": "" });
      const watch = watching(root, runtime, "--exclude", "vendor");
      const { added: mapped } = await watch.next();
      const inodes = ["", "src", "src/deep", ...mapped].map((path) => statSync(join(root, path)).ino);
      expect(watchedInodes(watch.child.pid).sort()).toEqual(inodes.sort());
      const logger = setInterval(() => appendFileSync(join(root, "dev.log"), "x"), 10);
      const data = await watch.writing({ "b.ts": "" }).finally(() => clearInterval(logger));
      expect(data).toMatchObject({ version: 2, added: ["b.ts"] });
    },
  );

  test("it rests after its own writes, and beside a folder that cannot be watched", async () => {
    const root = repository(FILES);
    rmSync(join(root, ".git/info"), { recursive: true });
    const watch = watching(root, runtime, "--lock-timeout", "0");
    await watch.next();
    // Any update in this time would fail, and say so.
    await withLock(join(root, ".freshmap/lock"), 30, () => Bun.sleep(600));
    expect((await watch.writing({ "b.ts": "" })).added).toEqual(["b.ts"]);
  });

  test("it reports a failure once, and goes on when the cause is gone", async () => {
    const root = project(FILES);
    const watch = watching(root, runtime, "--lock-timeout", "0");
    await watch.next();
    // Each change is a rename, which no update can see half done.
    const bringing = (from, path) => watch.after(() => renameSync(join(from, path), join(root, path)));
    const settings = (text) => bringing(project({ "freshmap.json": text }), "freshmap.json");
    expect((await settings("{")).code).toBe("bad_input");
    expect((await settings("{}")).added).toEqual(["freshmap.json"]);
    await withLock(join(root, ".freshmap/lock"), 30, async () => {
      expect((await watch.writing({ "b.ts": "" })).code).toBe("lock_timeout");
    });
    expect((await watch.next()).added).toEqual(["b.ts"]);
    expect((await watch.after(() => renameSync(root, `${root}-gone`))).code).toBe("file_inaccessible");
    expect((await bringing(project(FILES), "")).full_scan).toBe(true);
    expect((await watch.writing({ "c.ts": "" })).added).toEqual(["c.ts"]);
  });

  test("it ends quietly when its reader has gone", async () => {
    const root = project(FILES);
    await succeed(root, ["map"]);
    const watch = watching(root, runtime);
    await watch.next();
    watch.child.stdout.destroy();
    write(root, { "b.ts": "" });
    expect(await watch.done).toMatchObject({ code: 0, stderr: "" });
  });

  test("on a terminal it prints summaries, and Ctrl-C ends it even while it waits for the lock", async () => {
    const cwd = project(FILES);
    const terminal = runOnTerminal(["map", "--watch", "--lock-timeout", "600"], { cwd, runtime });
    await terminal.see("Version 1 (full scan");
    await withLock(join(cwd, ".freshmap/lock"), 30, async () => {
      write(cwd, { "b.ts": "" });
      await Bun.sleep(300);
      terminal.type(CTRL_C);
      expect((await terminal.done).code).toBe(130);
    });
  });
});

test("options that can never work end it at once", async () => {
  const cwd = project({ "README.md": "mine" });
  const codeOf = async (...args) => (await run(["map", "--watch", ...args], { cwd })).data.code;
  expect([await codeOf("--check"), await codeOf("-"), await codeOf("--sections", "none")]).toEqual(
    Array(3).fill("usage"),
  );
  expect([await codeOf("missing"), await codeOf("-o", "README.md")]).toEqual(["file_inaccessible", "foreign_output"]);
});
