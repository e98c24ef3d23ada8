// `validate` between other commands.
import { expect, test } from "bun:test";
import { existsSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { MAX_FILE_BYTES } from "../../lib/validate/limits.ts";
import { project, read, write } from "../support/project.ts";
import { RUNTIMES, run, shell, start } from "../support/run.ts";
import { statesOf } from "../validate/support.ts";

function awkwardProject() {
  const root = project({
    "src/a.ts": "export type Kept = 1;\n",
    "src/old.ts": "export type Old = 1;\n",
    "legacy/x.ts": "export type Legacy = 1;\n",
    "app/(shop)/[id]/route.ts": "export function GET() {}\n",
    "line\nbreak.md": "",
    "logo.png": Buffer.from([137, 0, 255]),
    "huge.dat": "",
    ".env": "KEY=1",
  });
  truncateSync(join(root, "huge.dat"), MAX_FILE_BYTES + 1);
  symlinkSync("gone.cfg", join(root, "local.cfg"));
  return root;
}

test("hash's project, scope, files and skipped files all carry through", async () => {
  const cwd = join(awkwardProject(), "..");
  const hashed = await run(["hash", "--root", "repo", "--state-dir", "state", "--exclude", "legacy"], { cwd });
  const { data } = await run(["validate"], { input: hashed.stdout });
  expect(data).toMatchObject(hashed.data);
  expect(data.skipped).toHaveLength(2);
  expect([existsSync(join(cwd, "state/content-cache")), existsSync(join(cwd, "repo/.freshmap"))]).toEqual([
    true,
    false,
  ]);
  const narrowed = await run(["validate", "--query", "Is a.ts used by x.ts?"], { input: hashed.stdout });
  expect(narrowed.data).toMatchObject({ scope: "listed", files: [{ path: "src/a.ts", selected_by: "query" }] });
});

test("a list of paths and a report are taken, and an empty one selects nothing", async () => {
  const cwd = project({ "[a].md": "", "a.md": "", "한 글.md": "" });
  const listed = await run(["validate", "-"], { cwd, input: "\uFEFF[a].md\r\n한 글.md\r\n\r\n" });
  expect(statesOf(listed.data)).toEqual({ "[a].md": "loaded", "한 글.md": "loaded" });
  const report = await run(["validate"], { cwd, input: { changed_files: ["a.md"], deleted_files: ["b.md"] } });
  expect(report.data).toMatchObject({ scope: "listed", files: [{ path: "a.md" }], deleted_files: ["b.md"] });
  expect((await run(["validate", "-"], { cwd, input: "" })).data.files).toEqual([]);
});

test("a failure, a dead command or a path out of the root stops the pipe", async () => {
  const cwd = project({ "a.md": "" });
  expect((await shell("freshmap hash gone.md | freshmap validate", { cwd })).data.path).toBe("gone.md");
  expect((await shell("true | freshmap validate", { cwd })).data.code).toBe("bad_input");
  expect(existsSync(join(cwd, ".freshmap"))).toBe(false);
  expect((await run(["validate"], { cwd, input: { scope: "all", files: ["../x"] } })).data.code).toBe("unsafe_path");
});

test("a listing of the whole project drops deleted files from the unnamed session only", async () => {
  const cwd = project({ "a.md": "", "b.md": "" });
  const both = "freshmap hash | freshmap validate --session s >/dev/null; freshmap hash | freshmap validate";
  await shell(both, { cwd });
  rmSync(join(cwd, "b.md"));
  expect((await shell(both, { cwd })).data.forgotten).toEqual(["b.md"]);
  expect((await run(["validate", "--session", "s"], { cwd })).data).toMatchObject({ path: "b.md" });
});

test("a large file that is being written to does not stop a run over the whole project", async () => {
  const cwd = awkwardProject();
  const writer = start(["sh", "-c", "while :; do echo x >> huge.dat; done"], { cwd });
  const { code, data } = await shell("freshmap hash | freshmap validate", { cwd }).finally(() => writer.child.kill());
  await writer.done;
  expect(code).toBe(0);
  expect([...data.files, ...data.skipped].filter(({ path }) => path === "huge.dat")).toHaveLength(1);
});

test.each(RUNTIMES)("hash | validate | patch | render writes the bytes of map on %s", async (runtime) => {
  const root = awkwardProject();
  const options = { cwd: join(root, ".."), runtime };
  const flags = "--root repo --exclude legacy";
  const maps = async () => {
    const { code } = await shell(
      `freshmap hash ${flags} --state-dir s1 | freshmap validate | freshmap patch | freshmap render --output with.md &&
       freshmap hash ${flags} --state-dir s2 | freshmap patch | freshmap render --output without.md &&
       freshmap map ${flags} --state-dir s3 --output map.md`,
      options,
    );
    expect(code).toBe(0);
    const map = read(options.cwd, "map.md");
    expect([read(options.cwd, "with.md"), read(options.cwd, "without.md")]).toEqual([map, map]);
    return ["Kept", "Old", "Added", "Legacy"].filter((type) => map.includes(type));
  };
  expect(await maps()).toEqual(["Kept", "Old"]);
  rmSync(join(root, "src/old.ts"));
  write(root, { "src/a.ts": "export type Kept = 1;\nexport type Added = 2;\n" });
  expect(await maps()).toEqual(["Kept", "Added"]);
});
