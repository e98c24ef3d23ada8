// What every command shares: the envelope, flags, standard input, settings and the terminal.
import { describe, expect, test } from "bun:test";
import { existsSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { declaring, fingerprint, mapped, pathsOf, succeed } from "../support/map.ts";
import { project, read, write } from "../support/project.ts";
import { checkout, RUNTIMES, run, shell, start } from "../support/run.ts";
import { CTRL_C, runOnTerminal } from "../support/terminal.ts";

const FILES = { "a.ts": declaring("A"), "b.txt": "" };
const FAILED = { status: "failure", data: { code: "lock_timeout", more: [1] }, error_message: "Busy." };

describe.each(RUNTIMES)("on %s", (runtime) => {
  test("standard output is one line with exactly the envelope's keys, and standard error is empty", async () => {
    const cwd = project(FILES);
    for (const [args, code, status] of [
      [["hash"], 0, "success"],
      [["hash", "gone.ts"], 1, "failure"],
      [["hash", "--nope"], 2, "failure"],
    ]) {
      const result = await run(args, { cwd, runtime });
      expect([result.code, result.stderr, result.stdout.split("\n").length]).toEqual([code, "", 2]);
      expect(Object.keys(result.envelope)).toEqual(["status", "data", "error_message"]);
      expect([result.envelope.status, result.envelope.error_message === null]).toEqual([status, code === 0]);
    }
  });

  test("a failure goes down a pipe unchanged, with its exit code, and nothing is done", async () => {
    const cwd = project(FILES);
    const result = await shell("freshmap patch | freshmap render --output MAP.md", { cwd, runtime, input: FAILED });
    expect([result.code, result.envelope]).toEqual([75, FAILED]);
    expect([existsSync(join(cwd, ".freshmap")), existsSync(join(cwd, "MAP.md"))]).toEqual([false, false]);
  });

  test("a long envelope reaches a slow reader whole; a reader that leaves is no error, and a full disk is", async () => {
    const cwd = project(Object.fromEntries(Array.from({ length: 600 }, (_, at) => [`file-${at}.txt`, ""])));
    expect((await shell("freshmap hash | (sleep 0.3; cat)", { cwd, runtime })).data.files.length).toBe(600);
    expect((await shell('(freshmap hash; echo "exit $?" >&2) | true', { cwd, runtime })).stderr).toBe("exit 0\n");
    const full = await shell("freshmap hash > /dev/full", { cwd, runtime });
    expect([full.code, full.stderr]).toEqual([1, expect.stringContaining("no space left")]);
  });

  test("each script also runs by itself", async () => {
    const launcher = runtime === "bun" ? ["bun"] : ["deno", "run", "-A"];
    const command = [...launcher, "scripts/hash.ts", "--root", project(FILES)];
    expect(pathsOf((await start(command, { cwd: checkout }).done).data.files)).toEqual(["a.ts", "b.txt"]);
  });
});

describe("the command line", () => {
  test.each([
    [["patch", "--rolback"], 'Unknown flag "--rolback"'],
    [["patch", "--root", "--rollback"], "--root needs a value"],
    [["patch", "--root", "a", "--root", "b"], "--root is given twice"],
    [["patch", "--rollback=no"], "takes no value"],
    [["patch", "--rollback", "a.ts"], "takes no paths"],
    [["patch", "--expect-version", "1.5"], "a whole number"],
    [["patch", "--lock-timeout", "soon"], "a number"],
    [["patch", "-z"], 'add the operand "-"'],
    [["hash", "--lang", "fr"], "one of en, ko"],
    [["mapp"], '"mapp" is no command and no folder'],
    [[], "Name a command"],
  ])("%j is a usage failure", async (args, message) => {
    const { code, data, envelope } = await run(args, { cwd: project() });
    expect([code, data.code, envelope.error_message]).toEqual([2, "usage", expect.stringContaining(message)]);
  });

  test("every command in the overview has help with its flags and an example", async () => {
    const names = [...(await run(["--help"])).stdout.matchAll(/^ +([a-z]+) {2,}/gm)].map((match) => match[1]);
    expect(names).toEqual(expect.arrayContaining(["map", "hash", "validate", "patch", "render", "orchestrate"]));
    for (const name of names) {
      const { code, stdout } = await run([name, "--help"]);
      expect([name, code]).toEqual([name, 0]);
      expect(stdout).toMatch(new RegExp(`--state-dir[^]*EXAMPLES[^]*freshmap ${name}`));
    }
    expect((await run(["help", "patch"])).stdout).toContain("--rollback");
  });

  test("--version is the package's", async () => {
    expect((await run(["--version"])).stdout).toBe(`${JSON.parse(read(checkout, "package.json")).version}\n`);
  });

  test("a root that is missing or is a file is named, and never taken for an empty project", async () => {
    const cwd = project(FILES);
    for (const root of ["gone", "a.ts"]) {
      expect((await run(["map", root], { cwd })).data).toEqual({ code: "file_inaccessible", path: root });
    }
  });
});

describe("standard input", () => {
  test("an empty pipe is a failure, unless --root is given or a list is expected", async () => {
    const cwd = await mapped(FILES);
    for (const command of ["patch", "render"]) {
      expect((await run([command], { cwd, input: "" })).data.code).toBe("bad_input");
      expect((await succeed(cwd, [command, "--root", "."], { input: "" })).version).toBe(1);
    }
    write(cwd, { "new.txt": "" });
    expect((await succeed(cwd, ["patch", "-"], { input: "" })).added).toEqual([]);
  });

  test("it is left alone when files are named, and by hash and map without -", async () => {
    const cwd = project(FILES);
    for (const args of [["hash"], ["map"], ["patch", "a.ts"], ["patch", "--changed-files", "a.ts"]]) {
      expect((await run(args, { cwd, input: FAILED })).code).toBe(0);
    }
  });

  test("bare data is taken like an envelope, from a file too", async () => {
    const root = await mapped(FILES);
    write(root, { "c.txt": "", "d.txt": "", "../in.json": { root, files: ["c.txt"] } });
    expect((await shell("freshmap patch < in.json", { cwd: join(root, "..") })).data.added).toEqual(["c.txt"]);
  });

  test("bad input names its cause, and leaves the state as it was", async () => {
    const cwd = await mapped(FILES);
    write(cwd, { "a.ts": declaring("B") });
    const before = fingerprint(cwd);
    for (const [input, code, message] of [
      ["a.ts\n", "bad_input", 'add the operand "-"'],
      ['{"status":"success","data":{"fi', "bad_input", "not one complete JSON value"],
      [{ files: ["a.ts", 7] }, "bad_input", '"files[1]"'],
      [{ status: "done", data: {} }, "bad_input", '"status"'],
      [`{"x":${"[".repeat(100_000)}`, "limit_exceeded", "nests deeper"],
    ]) {
      const { data, envelope } = await run(["patch"], { cwd, input });
      expect([data.code, envelope.error_message]).toEqual([code, expect.stringContaining(message)]);
    }
    expect((await shell("freshmap patch - < .", { cwd })).data.code).toBe("bad_input");
    expect((await shell("freshmap patch - < /dev/zero", { cwd })).data.code).toBe("limit_exceeded");
    expect(fingerprint(cwd)).toEqual(before);
  });

  test("the root, the state folder and the excludes carry down a pipe", async () => {
    const cwd = join(project(FILES), "..");
    const line =
      "freshmap hash --root repo --state-dir state --exclude b.txt | freshmap patch | freshmap render --format json";
    const { data } = await shell(line, { cwd });
    expect([data.state_dir, data.map.files]).toEqual([join(cwd, "state"), ["a.ts"]]);
    expect([read(cwd, "state/.gitignore"), existsSync(join(cwd, "repo/.freshmap"))]).toEqual(["*\n", false]);
  });

  test("but not to another project that --root names", async () => {
    const [first, second] = [project(FILES), project({ "c.txt": "" })];
    const input = await succeed(first, ["hash", "--state-dir", "../state"]);
    expect((await succeed(first, ["patch", "--root", second], { input })).state_dir).toBe(join(second, ".freshmap"));
    expect((await succeed(first, ["patch", "--root", "."], { input })).state_dir).toBe(join(first, "../state"));
  });
});

describe("settings", () => {
  test("the state folder is the flag's, else the environment's, and never hides a user's files from git", async () => {
    const cwd = project({ ...FILES, "mine/keep.txt": "" });
    const env = { FRESHMAP_STATE_DIR: "state" };
    expect((await succeed(cwd, ["patch"], { env })).added).toEqual(["a.ts", "b.txt", "mine/keep.txt"]);
    expect((await succeed(cwd, ["patch", "--state-dir", "mine"], { env })).state_dir).toBe(join(cwd, "mine"));
    expect(["state", "mine"].map((dir) => existsSync(join(cwd, dir, ".gitignore")))).toEqual([true, false]);
  });

  test("freshmap.json may have a BOM, CRLF, Korean and blank lines, and flags add to its excludes", async () => {
    const settings = '\uFEFF{\r\n"exclude": ["옛 자료", "*.json"]\r\n}\r\n\r\n';
    const cwd = project({ ...FILES, "옛 자료/x.ts": "", "freshmap.json": settings });
    expect(pathsOf((await succeed(cwd, ["hash", "--exclude", "b.txt"])).files)).toEqual(["a.ts"]);
  });

  test("a wrong or huge freshmap.json stops the command, and so does an endless template", async () => {
    const cwd = project({ "freshmap.json": { exclude: "legacy" } });
    expect((await run(["map"], { cwd })).data).toEqual({ code: "bad_input", field: "exclude" });
    truncateSync(join(cwd, "freshmap.json"), 4 * 1024 * 1024 + 1);
    expect((await run(["map"], { cwd })).data.code).toBe("limit_exceeded");
    expect((await run(["map", "--template", "/dev/zero"], { cwd: project() })).data.code).toBe("limit_exceeded");
  });

  test("the language is the flag's, else the settings', else the locale's", async () => {
    const cwd = project();
    const korean = async (args, env) =>
      /\p{Script=Hangul}/u.test((await run(["validate", "gone.md", ...args], { cwd, env })).envelope.error_message);
    const env = { LANG: "ko_KR.UTF-8" };
    expect([await korean([]), await korean([], env), await korean([], { ...env, LC_ALL: "C" })]).toEqual([
      false,
      true,
      false,
    ]);
    write(cwd, { "freshmap.json": { lang: "ko" } });
    expect([await korean([]), await korean(["--lang", "en"], env)]).toEqual([true, false]);
  });
});

describe("on a terminal", () => {
  test.each(RUNTIMES)("a summary replaces the envelope, unless --json is given (%s)", async (runtime) => {
    const options = { cwd: project(FILES), runtime };
    const { screen } = await runOnTerminal(["patch"], options).done;
    expect(screen).toEndWith("Version 1 (full scan, 1 file parsed)\n  added: a.ts, b.txt\n");
    expect(JSON.parse((await runOnTerminal(["patch", "--json"], options).done).screen).data.version).toBe(1);
    const failed = await runOnTerminal(["hash", "gone"], options).done;
    expect([failed.code, failed.screen]).toEqual([1, 'freshmap: Cannot read "gone": no such file or folder.\n']);
  });

  test.each(["hash", "map"])("%s shows its progress on long work, and Ctrl-C ends it with 130", async (command) => {
    const cwd = project();
    // Files of holes take no space, and far longer to hash than the test waits.
    for (let at = 0; at < 500; at++) {
      write(cwd, { [`${at}.bin`]: "" });
      truncateSync(join(cwd, `${at}.bin`), 1 << 27);
    }
    const terminal = runOnTerminal([command], { cwd });
    await terminal.see(/(Hashing|Mapping) \[[#.]+\] \d+\/500/);
    terminal.type(CTRL_C);
    expect((await terminal.done).code).toBe(130);
  });
});
