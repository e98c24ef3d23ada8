// State that came with a project is not believed, one's own survives a move or a copy, and nobody else can read it.
import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, mkdirSync, renameSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { query } from "../../scripts/query.ts";
import { FIXTURES } from "../support/link.ts";
import { BACKUP, CACHE, declaring, digest, mapped, succeed } from "../support/map.ts";
import { git, project, read, repository, write } from "../support/project.ts";
import { run, runUnprivileged } from "../support/run.ts";

const FILES = { "t.ts": `${declaring("Real")}export function total() {}\ntotal();\n` };

function cloneOf(root) {
  git(root, "add", "--force", "-A");
  git(root, "commit", "-m", "with state");
  git(root, "clone", root, "../clone");
  return join(root, "../clone");
}

test("a forged cache is neither rendered, rolled back to nor answered from", async () => {
  const root = repository(FILES);
  await succeed(root, ["map"]);
  const [opening, body] = read(root, CACHE).split(/(?<=^[^\n]*\n)/);
  const forged = body.replaceAll("Real", "Fake");
  const text = opening.replace(digest(body), digest(forged)) + forged;
  write(root, { [CACHE]: text, [BACKUP]: text });
  const cwd = cloneOf(root);

  for (const args of [["render"], ["patch", "--rollback"]])
    expect((await run(args, { cwd })).data.code).toBe("no_cache");
  const { stdout, stderr } = await run(["map", "--incremental", "--raw"], { cwd });
  expect([stdout.includes("Real"), stdout.includes("Fake")]).toEqual([true, false]);
  expect(stderr).toContain("from another user or machine");
});

test("another user's index is rebuilt, though it comes with its keys and times", async () => {
  const root = project(FILES);
  await succeed(root, ["query", "callers", "total"], { env: { HOME: project() } });
  execFileSync("cp", ["-a", root, join(root, "../copy")]);
  const { stderr } = await run(["query", "callers", "total"], { cwd: join(root, "../copy") });
  expect(stderr.match(/from another user or machine/g)).toHaveLength(2);
});

test("an earlier release's cache, a session and a run are not believed if git tracks them", async () => {
  const root = repository({ ...FILES, "plan.json": { steps: [{ name: "a", run: ["true"] }] } });
  await succeed(root, ["validate", "--session", "s", "t.ts"]);
  const { run_id } = (await run(["orchestrate", "run", "plan.json"], { cwd: root })).data;
  cpSync(join(FIXTURES, "state/extractor-1/state"), join(root, ".freshmap"), { recursive: true });
  const cwd = cloneOf(root);
  expect((await run(["render"], { cwd })).data.code).toBe("no_cache");
  expect((await succeed(cwd, ["validate", "--session", "s", "t.ts"])).files[0].state).toBe("loaded");
  expect((await run(["orchestrate", "resume", run_id], { cwd })).envelope.error_message).toContain("git tracks");
});

test("a link in the place of the map leads nowhere", async () => {
  const cwd = repository(FILES);
  mkdirSync(join(cwd, ".freshmap"));
  symlinkSync("../.git/marker", join(cwd, ".freshmap/repo.md"));
  expect((await run(["map"], { cwd })).data.code).toBe("unsafe_path");
  expect(existsSync(join(cwd, ".git/marker"))).toBe(false);
});

test("one's own state holds in a copy, and with no home in a move, on either runtime", async () => {
  const root = project(FILES);
  const ask = async (cwd, options) => {
    const { data, stderr } = await run(["query", "callers", "total"], { cwd, ...options });
    return [data.total, data.version, stderr];
  };
  await ask(root);
  execFileSync("cp", ["-a", root, join(root, "../copy")]);
  expect(await ask(join(root, "../copy"))).toEqual([1, 1, ""]);
  renameSync(root, join(root, "../moved"));
  for (const runtime of ["deno", "bun"])
    expect(await ask(join(root, "../moved"), { runtime, env: { HOME: "/nonexistent" } })).toEqual([1, 1, ""]);
});

test("the state is private, even where an earlier release left it open", async () => {
  const root = project({ ...FILES, ".freshmap/lock": "" });
  chmodSync(join(root, ".freshmap"), 0o755);
  await query({ root, kind: "route", text: "/*" });
  expect([".freshmap", CACHE].map((path) => statSync(join(root, path)).mode & 0o777)).toEqual([0o700, 0o600]);
});

test("a read-only checkout is queried from a private folder, with a home or without", async () => {
  const [cwd, temporary] = [project(FILES), project()];
  chmodSync(cwd, 0o555);
  execFileSync("chmod", ["1777", temporary]);
  for (const env of [{}, { HOME: "/nonexistent", XDG_CACHE_HOME: "", TMPDIR: temporary }]) {
    const { data } = await runUnprivileged(["query", "callers", "total"], { cwd, env });
    expect([data.total, statSync(data.state_dir).mode & 0o777]).toEqual([1, 0o700]);
    expect(data.state_dir).toContain(env.TMPDIR ?? "/.cache/freshmap/");
  }
});

test("a read-only index is rebuilt", async () => {
  const cwd = await mapped(FILES);
  await runUnprivileged(["query", "callers", "total"], { cwd });
  chmodSync(join(cwd, ".freshmap/index/symbols.sqlite"), 0o400);
  write(cwd, { "t.ts": `${FILES["t.ts"]}export const again = () => total();\n` });
  expect((await runUnprivileged(["query", "callers", "total"], { cwd })).data.total).toBe(2);
});
