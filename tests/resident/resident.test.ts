// The resident process, as real processes on real files. Only it leaves the note `unsaved`, which shows who answered.
import { afterEach, describe, expect, test } from "bun:test";
import {
  appendFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { git, project, read, repository, write } from "../support/project.ts";
import { RUNTIMES, until } from "../support/run.ts";
import { listeners } from "./listeners.ts";
import { ask, reside, socketOf } from "./support.ts";

const FILES = { "src/a.ts": "export function greet() {}\n", ".gitignore": "build\n" };
const OFF = { env: { FRESHMAP_RESIDENT: "0" } };
const calling = (from = ".") => `import { greet } from "${from}/a";\ngreet();\n`;
const stored = (root) => JSON.parse(read(root, ".freshmap/.project-map-cache.json")).version;
const pids = [];

afterEach(() => {
  for (const pid of pids.splice(0)) if (existsSync(`/proc/${pid}`)) process.kill(pid, "SIGKILL");
});

async function served(root, args, options) {
  const resident = await reside(root, args, options);
  pids.push(resident.child.pid);
  const callers = async () =>
    (await ask(root, ["query", "callers", "greet"], { runtime: options?.runtime })).data.matches.map(
      ({ file }) => file,
    );
  await callers();
  return { ...resident, callers };
}

/** How many bytes a process has written, which grows when it answers. */
const written = ({ pid }) => Number(/wchar: (\d+)/.exec(read(`/proc/${pid}/io`))[1]);

describe.if(process.platform === "linux")("a resident process", () => {
  test.each(RUNTIMES)("on %s, answers from each change at once, and stores it when it ends", async (runtime) => {
    const root = repository(FILES);
    const { child, done, callers } = await served(root, ["resident"], { runtime });
    const before = written(child);
    write(root, { "src/b.ts": calling(), "build/c.ts": calling("../src") });
    expect(await callers()).toEqual(["src/b.ts"]);
    expect(written(child)).toBeGreaterThan(before + 1000);
    write(root, { "src/new/deep/d.ts": calling("../..") });
    renameSync(join(root, "src/new"), join(root, "src/moved"));
    git(root, "add", "-f", "build/c.ts");
    expect(await callers()).toEqual(["build/c.ts", "src/b.ts", "src/moved/deep/d.ts"]);
    write(root, { "src/moved/deep/d.ts": "", "src/.gitignore": "b.ts\n" });
    expect(await callers()).toEqual(["build/c.ts"]);
    child.kill("SIGTERM");
    expect((await done).code).toBe(0);
    expect([stored(root), existsSync(join(root, ".freshmap/unsaved"))]).toEqual([4, false]);
    expect((await ask(root, ["map"], OFF)).data).toMatchObject({ version: 4, drift: [] });
  });

  test("sees writes that send no event, and a flood that overflows the queue", async () => {
    const root = project({
      ...FILES,
      "../b.ts": "",
      "build/target.ts": "",
      "src/late.ts": calling(),
      "src/quiet.ts": "",
    });
    linkSync(join(root, "../b.ts"), join(root, "src/b.ts"));
    symlinkSync("../build/target.ts", join(root, "src/link.ts"));
    const { child, callers } = await served(root);
    write(root, { "../b.ts": calling(), "build/target.ts": calling() });
    expect(await callers()).toEqual(["src/b.ts", "src/late.ts", "src/link.ts"]);
    linkSync(join(root, "src/late.ts"), join(root, "../late.ts"));
    write(root, { "../late.ts": "" });
    expect(await callers()).toEqual(["src/b.ts", "src/link.ts"]);
    // No answer cites the file until it has been written through a new name.
    linkSync(join(root, "src/quiet.ts"), join(root, "src/twin.ts"));
    write(root, { "src/twin.ts": calling() });
    expect(await callers()).toEqual(["src/b.ts", "src/link.ts", "src/quiet.ts", "src/twin.ts"]);
    write(root, { "src/quiet.ts": "" });
    child.kill("SIGSTOP");
    const queue = Number(read("/proc/sys/fs/inotify/max_queued_events"));
    for (let at = 0; at < Math.min(queue, 20_000); at++) appendFileSync(join(root, "build.log"), "x");
    write(root, { "src/z.ts": calling() });
    child.kill("SIGCONT");
    expect(await callers()).toEqual(["src/b.ts", "src/link.ts", "src/z.ts"]);
  });

  test("gives the bytes that the command gives alone, as does one that is stopped or killed", async () => {
    const root = repository(FILES);
    const { child, done } = await served(root);
    const printed = async (...call) => {
      const { code, stdout, stderr } = await ask(root, ...call);
      return { code, stdout, stderr };
    };
    expect(await printed(["query", "what", "--raw"])).toEqual(await printed(["query", "what", "--raw"], OFF));
    write(root, { "src/b.ts": calling() });
    const [args, input] = [["query", "impact", "-"], "src/a.ts\n"];
    const answer = await printed(args, { input });
    child.kill("SIGSTOP");
    expect(await printed(args, { input, env: { FRESHMAP_RESIDENT: "1" } })).toEqual(answer);
    child.kill("SIGKILL");
    await done;
    expect(await printed(args, { input })).toEqual(answer);
    expect(JSON.parse(answer.stdout).data).toMatchObject({ version: 2, total: 1 });
    // A plain command leaves none behind.
    expect(listeners().has(socketOf(root))).toBe(false);
    rmSync(socketOf(root));
  });

  test("never lets a version that it has not stored name another state", async () => {
    const root = project(FILES);
    await ask(root, ["map"]);
    writeFileSync(join(root, ".freshmap/unsaved"), "1 5 abc\n");
    expect((await ask(root, ["patch", "--root", ".", "--expect-version", "1"])).data.code).toBe("version_conflict");
    expect((await ask(root, ["patch", "--root", ".", "--expect-version", "5"])).data.version).toBe(6);
    expect(existsSync(join(root, ".freshmap/unsaved"))).toBe(false);
  });

  test("leaves to its caller whatever lies outside its project, and only its user can reach it", async () => {
    const root = project({ ...FILES, "../template.md": "outside {{name}}" });
    await served(root);
    mkdirSync(join(root, "../out"));
    const elsewhere = await ask(root, ["query", "symbol", "greet", "--state-dir", "../out/state"]);
    expect(elsewhere.data).toMatchObject({ total: 1, state_dir: join(root, "../out/state") });
    const input = "from a pipe";
    const piped = await ask(root, ["map", "--incremental", "--raw", "--template", "/dev/fd/0"], { input });
    const alone = await ask(root, ["map", "--incremental", "--raw", "--template", "/dev/fd/0"], { input, ...OFF });
    expect(piped).toEqual(alone);
    expect([socketOf(root), dirname(socketOf(root))].map((path) => statSync(path).mode & 0o777)).toEqual([
      0o600, 0o700,
    ]);
  });

  test("is started by a hook, unless it is turned off, and ends when its project is gone", async () => {
    const root = repository(FILES);
    const hook = (options, hook_event_name, more) =>
      ask(root, ["hook", "claude"], { ...options, input: { session_id: "s", cwd: root, hook_event_name, ...more } });
    const reading = { tool_name: "Read", tool_input: { file_path: join(root, "src/a.ts") } };
    await hook(OFF, "PostToolUse", reading);
    expect(existsSync(socketOf(root))).toBe(false);
    await hook({}, "SessionStart", { source: "resume" });
    pids.push(await until(() => listeners().get(socketOf(root))));
    write(root, { "src/a.ts": "export function hello() {}\n" });
    expect((await hook({}, "UserPromptSubmit", { prompt: "Go on." })).stdout).toContain("hello");
    rmSync(root, { recursive: true });
    await until(() => !existsSync(socketOf(root)));
  });

  test("ends when it is idle, and `map --watch` takes its place", async () => {
    const root = project(FILES);
    const { done } = await reside(root, ["resident", "--idle", "0.3"]);
    const { callers } = await served(root, ["map", "--watch", "-o", "MAP.md"]);
    expect((await done).code).toBe(0);
    rmSync(join(root, "src/a.ts"));
    await callers();
    await until(() => !read(root, "MAP.md").includes("greet"));
    rmSync(socketOf(root));
  });
});
