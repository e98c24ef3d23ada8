// A project cannot lead freshmap out of its root, into its secrets, or into running its code.
import { describe, expect, test } from "bun:test";
import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { languages } from "../../lib/languages/list.ts";
import { encodeSnapshot } from "../../lib/patch/cache/body.ts";
import { readStored } from "../../lib/patch/io/stored.ts";
import { CACHE, declaring, fingerprint, mapped, pathsOf, storedMap, storedTypes, succeed } from "../support/map.ts";
import { project, read, repository, write } from "../support/project.ts";
import { checkout, RUNTIMES, run, start } from "../support/run.ts";

function link(root, links) {
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));
}

describe("paths", () => {
  test("one that leads out of the root is refused, however it is given, and whether or not it exists", async () => {
    const cwd = await mapped({ "a.txt": "", "../repo-other/x.ts": declaring("Outside") });
    link(cwd, { out: "../repo-other", "out.ts": "../repo-other/x.ts", "dangling.ts": "../repo-other/none.ts" });
    const before = fingerprint(join(cwd, ".."));
    for (const [args, input] of [
      [["hash", "../repo-other/x.ts"]],
      [["hash", "out/*.ts"]],
      [["hash", "-"], "out.ts\n"],
      [["patch", `${cwd}-other/x.ts`]],
      [["patch", "--changed-files", "a.txt,out/x.ts"]],
      [["patch", "--deleted-files", "gone/../../repo-other/none.ts"]],
      [["patch"], { deleted_files: ["out/none.ts"] }],
      [["patch"], { files: [{ path: "dangling.ts" }] }],
      [["map", "--incremental", "--changed-files", ".."]],
    ]) {
      expect([args, (await run(args, { cwd, input })).data.code]).toEqual([args, "unsafe_path"]);
    }
    expect(fingerprint(join(cwd, ".."))).toEqual(before);
  });

  test.each(RUNTIMES)("a link out of the root is a gap, and the root itself may be a link (%s)", async (runtime) => {
    const root = project({ "a.ts": declaring("Inside"), "../repo-other/x.ts": declaring("Outside") });
    link(root, { out: "../repo-other", "out.ts": "../repo-other/x.ts", "../alias": "repo" });
    const alias = join(root, "../alias");
    expect((await succeed(root, ["map", alias, "--changed-files", join(alias, "a.ts")], { runtime })).root).toBe(root);
    expect(await storedTypes(root)).toEqual(["Inside"]);
    const reason = "link leads outside the project";
    expect((await storedMap(root)).gaps).toEqual(["out", "out.ts"].map((file) => ({ file, line: null, reason })));
  });

  test.each([
    [".freshmap", "../outside"],
    [".freshmap", "src"],
    [".freshmap/lock", "../../outside/file"],
    [CACHE, "../../outside/file"],
    [".freshmap/repo.md", "../../outside/file"],
    ["freshmap.json", "../outside/file"],
  ])("nothing is read or written through a link from %s to %s", async (path, target) => {
    const cwd = project();
    for (const dir of ["../outside", "src", ...(path.includes("/") ? [".freshmap"] : [])]) mkdirSync(join(cwd, dir));
    link(cwd, { [path]: target });
    expect((await run(["map", "--force"], { cwd })).data.code).toBe("unsafe_path");
    expect([readdirSync(join(cwd, "../outside")), readdirSync(join(cwd, "src"))]).toEqual([[], []]);
  });

  test("the output cannot leave through a link or replace a secret, and the state folder cannot hold the root", async () => {
    const cwd = project({ ".env": "A=1", "../outside/keep": "" });
    link(cwd, { docs: "../outside" });
    const before = fingerprint(join(cwd, ".."));
    for (const args of [
      ["--output", "docs/MAP.md"],
      ["--output", ".env"],
      ["--output", CACHE],
      ["--state-dir", "."],
    ]) {
      expect((await run(["map", "--force", ...args], { cwd })).data.code).toBe("unsafe_path");
    }
    expect(fingerprint(join(cwd, ".."))).toEqual(before);
  });
});

describe("secret files", () => {
  const SECRETS = { ".env": "TOKEN=hunter2", "tls.pem": "hunter2", "conf/credentials.json": '{"extends":"hunter2"}' };

  test("no flag, ignore rule, commit or link brings one into the map", async () => {
    const cwd = repository({ ...SECRETS, ".env.example": "", "api/credentials/route.ts": "", ".gitignore": "!.env" });
    link(cwd, { "tsconfig.json": "conf/credentials.json", "git.txt": ".git/config" });
    const named = [...Object.keys(SECRETS), "tsconfig.json", "git.txt"];
    const { skipped, output } = await succeed(cwd, ["map", "--exclude", "!.env", "--changed-files", named.join()]);
    expect(skipped).toEqual(named.map((path) => ({ path, reason: "secret file" })));
    const input = await succeed(cwd, ["hash", ...named]);
    expect((await succeed(cwd, ["patch", "--exclude", "!.env"], { input })).added).toEqual([]);
    expect((await storedMap(cwd)).files).toEqual([".env.example", ".gitignore", "api/credentials/route.ts"]);
    expect(read(cwd, CACHE) + read(output)).not.toMatch(/hunter2|tls\.pem|credentials\.json/);
  });

  test("hash digests one only when it is named", async () => {
    const cwd = project({ ...SECRETS, "conf/app.json": "{}" });
    for (const args of [[], ["conf"], ["**/*"]]) {
      expect(pathsOf((await succeed(cwd, ["hash", ...args])).files)).toEqual(["conf/app.json"]);
    }
    expect(pathsOf((await succeed(cwd, ["hash", ".env"])).files)).toEqual([".env"]);
  });

  test("the project's settings cannot use one as the template", async () => {
    const cwd = project({ ...SECRETS, "freshmap.json": { template: ".env" } });
    const { stdout, data } = await run(["map"], { cwd });
    expect([data.code, stdout.includes("hunter2")]).toEqual(["secret_file", false]);
  });

  test("a result that held one all the same would not be stored", async () => {
    const root = await mapped({ "a.txt": "" });
    const { header, snapshot } = readStored(
      languages,
      { root, stateDir: join(root, ".freshmap") },
      join(root, CACHE),
      "",
    );
    const holding = (path) => () =>
      encodeSnapshot(header, { ...snapshot, entries: [{ ...snapshot.entries[0], path }] });
    expect(holding(".env")).toThrow("the secret file");
    expect(holding("../a.txt")).toThrow("outside the project");
  });
});

describe("the project's own configuration", () => {
  /** A project in which each way of running its code leaves a file called `ran`, and whose .env moves the state. */
  function configured() {
    const root = project();
    const leaveMark = `process.getBuiltinModule("fs").writeFileSync(${JSON.stringify(join(root, "ran"))}, "");`;
    write(root, {
      "bunfig.toml": 'preload = ["./preload.js"]',
      "deno.json": "not even JSON",
      ".env": "FRESHMAP_STATE_DIR=from-env",
      ".swcrc": "not even JSON",
      "preload.js": leaveMark,
      "next.config.js": leaveMark,
      "schema.prisma": "model Cart {\n  id Int @id\n}\n",
    });
    return root;
  }

  test("is what plain Bun would run", async () => {
    const cwd = configured();
    write(cwd, { "show.js": "console.log(process.env.FRESHMAP_STATE_DIR)" });
    const { stdout } = await start(["bun", "show.js"], { cwd }).done;
    expect([stdout, existsSync(join(cwd, "ran"))]).toEqual(["from-env\n", true]);
  });

  test("is not loaded by the bin, by Deno or by their parsers", async () => {
    const cwd = configured();
    for (const map of [
      () => start([join(checkout, "scripts/freshmap.ts"), "map"], { cwd }).done,
      () => run(["map"], { cwd, runtime: "deno" }),
    ]) {
      rmSync(join(cwd, ".freshmap"), { recursive: true, force: true });
      expect((await map()).data.state_dir).toBe(join(cwd, ".freshmap"));
      expect((await storedMap(cwd)).models).toMatchObject([{ name: "Cart" }]);
      expect(existsSync(join(cwd, "ran"))).toBe(false);
    }
  });
});
