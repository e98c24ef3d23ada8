// Each step of the integrity protocol, through the real command on both runtimes.
import { describe, expect, test } from "bun:test";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, rmSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { project, write } from "../support/project.ts";
import { RUNTIMES, run, runUnprivileged } from "../support/run.ts";
import { age, auditOf, packsOf, rewriteKeepingTime, snapshot, statesOf, storeHolds } from "../validate/support.ts";

const NOTICE = "[시스템: 데이터 동기화 오류를 감지하고 최신 정보를 기준으로 재구성했습니다.]";
const reasons = ({ data }) => data.files.map(({ path, selected_by }) => `${path} ${selected_by}`);

describe.each(RUNTIMES)("validate on %s", (runtime) => {
  const at =
    (cwd, ...common) =>
    (...args) =>
      run(["validate", ...common, ...args], { runtime, cwd });

  test("a request selects the files it mentions, else the session's, else the project", async () => {
    const stored = "설정.md".normalize("NFD");
    const validate = at(project({ [stored]: "1", "ch/01.md": "2", "ch/02.md": "3" }), "--session", "s");
    const asked = await validate("--query", "설정.md를 보고 01.md와 비교해줘");
    expect(reasons(asked)).toEqual(["ch/01.md query", `${stored} query`]);
    expect(reasons(await validate("--query", "요약해줘"))).toEqual(["ch/01.md session", `${stored} session`]);
    expect(reasons(await validate("ch/*.md", "설정.md"))).toEqual([
      "ch/01.md pattern",
      "ch/02.md pattern",
      `${stored} named`,
    ]);
    const whole = await at(asked.data.root, "--session", "other")();
    expect(reasons(whole)).toEqual(["ch/01.md project", "ch/02.md project", `${stored} project`]);
    expect([asked.data.scope, whole.data.scope]).toEqual(["listed", "all"]);
  });

  test("a new file is read, stored with its metadata and logged, and is valid next time", async () => {
    const root = project({ "원고/1장.md": "첫 문장\n" });
    const validate = at(root, "--lang", "ko", "--content", "원고/1장.md");
    const first = await validate();
    const hash = `sha256:${createHash("sha256").update("첫 문장\n").digest("hex")}`;
    const mtime = new Date(Math.floor(statSync(join(root, "원고/1장.md")).mtimeMs)).toISOString();
    const file = { path: "원고/1장.md", name: "1장.md", size: 11, mtime, hash, content: "첫 문장\n" };
    expect(first.data).toMatchObject({ files: [{ ...file, state: "loaded" }], sync_event: false, notice: null });
    expect(first.stderr).toBe("신규 파일 로드: 원고/1장.md\n");
    expect(storeHolds(root, "첫 문장")).toBe(true);
    expect(auditOf(root)).toMatchObject([{ format: 1, event: "loaded", path: "원고/1장.md", hash }]);

    const before = packsOf(root);
    const second = await validate();
    expect(second.data.files).toMatchObject([{ ...file, state: "valid", content_changed: false }]);
    expect([second.stderr, packsOf(root), auditOf(root).length]).toEqual(["", before, 1]);
  });

  test("a changed file is logged, destroyed in the cache and reloaded, and the notice stays until a reset", async () => {
    const root = project({ "a.md": "old words\n", "b.md": "neighbour\n" });
    const validate = at(root, "--lang", "ko", "--session", "s");
    await validate();
    write(root, { "a.md": "the new text\n" });
    const synced = await validate("--content");
    expect(synced.data).toMatchObject({ sync_event: true, notice: NOTICE });
    expect(synced.data.files).toMatchObject([
      { state: "synced", content_changed: true, content: "the new text\n" },
      { state: "valid", content: "neighbour\n" },
    ]);
    expect(synced.stderr).toBe("데이터 불일치 감지: a.md\n신규 파일 로드: a.md\n");
    expect(["old words", "the new text", "neighbour"].map((text) => storeHolds(root, text))).toEqual([
      false,
      true,
      true,
    ]);

    const prompt = await validate("--raw");
    expect(prompt.stdout).toBe(`==> a.md <==\nthe new text\n\n==> b.md <==\nneighbour\n\n${NOTICE}\n`);
    expect((await at(root, "--session", "other")("a.md")).data.sync_event).toBe(false);
    expect((await validate("--reset")).data).toMatchObject({ files: [], sync_event: false, notice: null });
    expect(storeHolds(root, "neighbour")).toBe(false);
    expect((await validate("a.md")).data).toMatchObject({ files: [{ state: "loaded" }], sync_event: false });
  });

  test("a touch resyncs with the content unchanged, and a same-size edit with its mtime put back is caught", async () => {
    const root = project({ "a.cfg": "port=3000", "memo.md": "memo" });
    const validate = at(root, "--content");
    await age();
    await validate();
    rewriteKeepingTime(join(root, "a.cfg"), "port=4000");
    utimesSync(join(root, "memo.md"), 1000, 1000);
    expect((await validate()).data).toMatchObject({
      sync_event: true,
      files: [
        { state: "synced", content_changed: true, content: "port=4000" },
        { state: "synced", content_changed: false, content: "memo" },
      ],
    });
    // With no --session there is no conversation for the notice to last through.
    expect((await validate()).data).toMatchObject({ sync_event: false, notice: null });
  });

  test("deleted files stop the call, which serves nothing and uses up no change", async () => {
    const root = project({ "a.md": "one\n", "gone 1.md": "x", "gone2.md": "y" });
    const validate = at(root, "--session", "s", "--lang", "ko");
    await validate();
    write(root, { "a.md": "changed\n" });
    for (const name of ["gone 1.md", "gone2.md"]) rmSync(join(root, name));
    const stopped = await validate("--content");
    expect(stopped).toMatchObject({ code: 1, data: { code: "file_inaccessible", path: "gone 1.md" } });
    expect(stopped.envelope.error_message).toStartWith(
      "오류: gone 1.md에 접근할 수 없습니다. 파일 상태를 확인해주십시오.",
    );
    expect(stopped.envelope.error_message).toEndWith("--forget 'gone 1.md' --forget gone2.md");
    expect(stopped.stdout).not.toContain("changed");
    expect(auditOf(root).at(-1)).toMatchObject({ event: "inaccessible", path: "gone2.md", session: "s" });

    expect((await validate("--forget", "gone 1.md")).data).toMatchObject({ files: [], forgotten: ["gone 1.md"] });
    const { data } = await validate("--forget", "gone*", "--diff");
    expect(data.files).toMatchObject([
      { path: "a.md", diff: "--- a/a.md\n+++ b/a.md\n@@ -1,1 +1,1 @@\n-one\n+changed\n" },
    ]);
  });

  test("a file that has lost its read permission is not served from the cache", async () => {
    const cwd = project({ "a.md": "private words", "b.md": "other words" });
    const validate = (...args) => runUnprivileged(["validate", "--content", ...args], { runtime, cwd });
    expect((await validate()).code).toBe(0);
    chmodSync(join(cwd, "a.md"), 0);
    const { code, stdout, envelope } = await validate();
    expect(code).toBe(1);
    expect(envelope.error_message).toMatch(/a\.md \(permission denied\).*restore the file.*--forget a\.md$/);
    expect(stdout).not.toContain("words");
    expect(statesOf((await validate("--session", "new", "--forget", "a.md")).data)).toEqual({ "b.md": "loaded" });
  });

  test("a folder that is asked for and cannot be read stops the call", async () => {
    const cwd = project({ "ch/1.md": "1", "a.md": "a" });
    chmodSync(join(cwd, "ch"), 0);
    const validate = (...args) => runUnprivileged(["validate", "--content", "a.md", "ch", ...args], { runtime, cwd });
    expect((await validate()).data.inaccessible).toEqual([{ path: "ch", reason: "permission denied" }]);
    expect(statesOf((await validate("--forget", "ch")).data)).toEqual({ "a.md": "loaded" });
  });

  test("--check says stale as often as it is asked, and writes nothing", async () => {
    const root = project({ "in.txt": "one\n" });
    const validate = at(root, "in.txt");
    expect((await validate("--check")).envelope.error_message).toContain('"in.txt" (never loaded)');
    expect(existsSync(join(root, ".freshmap"))).toBe(false);
    await validate();
    write(root, { "in.txt": "two\n" });
    const before = snapshot(root);
    for (const check of [await validate("--check"), await validate("--check", "--diff")]) {
      expect(check).toMatchObject({ code: 1, stderr: "", data: { code: "stale", stale: ["in.txt"] } });
    }
    expect(snapshot(root)).toEqual(before);
    expect((await validate("--diff", "--raw")).stdout).toStartWith("==> in.txt (diff) <==\n--- a/in.txt\n");
    expect((await validate("--check")).code).toBe(0);
  });

  test("content is the exact bytes, and a secret's is neither served nor stored", async () => {
    const files = { "bom.txt": "\uFEFFa\r\nb", "x.bin": Buffer.from([0, 255, 1]), empty: "", ".env": "KEY=hunter2" };
    const root = project(files);
    symlinkSync(".env", join(root, "link.txt"));
    const validate = at(root, "--content", "--diff", ...Object.keys(files), "link.txt");
    await validate();
    write(root, { ".env": "KEY=hunter3" });
    const { data, stdout } = await validate();
    expect(data.files).toMatchObject([
      { path: ".env", state: "synced", withheld: "secret file" },
      { path: "bom.txt", encoding: "utf8", content: "\uFEFFa\r\nb" },
      { path: "empty", content: "" },
      { path: "link.txt", withheld: "secret file" },
      { path: "x.bin", encoding: "base64", content: "AP8B" },
    ]);
    expect(stdout).not.toContain("hunter");
    expect(storeHolds(root, "hunter")).toBe(false);
  });
});

test.each(["ch", "ch/*.md", "."])("a file that was read and then deleted is missed by %s", async (operand) => {
  const cwd = project({ "ch/1.md": "1", "ch/2.md": "2", "notes/a.md": "a" });
  const validate = (...args) => run(["validate", ...args], { cwd });
  await Promise.all([validate(), validate("--session", "s")]);
  rmSync(join(cwd, "ch/2.md"));
  for (const flags of [["--session", "s", "--content"], ["--check"]]) {
    expect(await validate(operand, ...flags)).toMatchObject({
      code: 1,
      data: { code: "file_inaccessible", path: "ch/2.md" },
    });
    expect((await validate("notes", ...flags)).code).toBe(0);
  }
  for (const flags of [["--session", "s", "--forget", "ch/2.md"], []]) {
    const { data } = await validate(operand, ...flags);
    expect([data.forgotten, data.files[0].path]).toEqual([["ch/2.md"], "ch/1.md"]);
  }
});

test("a session that one runtime wrote is valid on the other", async () => {
  const cwd = project({ "a.md": "a" });
  await age();
  await run(["validate"], { cwd });
  expect(statesOf((await run(["validate"], { cwd, runtime: "deno" })).data)).toEqual({ "a.md": "valid" });
});

test.each([
  [["missing.md"], 1, "file_inaccessible"],
  [["broken.cfg"], 1, "file_inaccessible"],
  [["*.txt"], 1, "file_inaccessible"],
  [["../outside.md"], 1, "unsafe_path"],
  [["--check", "--reset"], 2, "usage"],
])("validate %p is refused", async (args, code, cause) => {
  const cwd = project({ "a.md": "a", "../outside.md": "b" });
  symlinkSync("gone.cfg", join(cwd, "broken.cfg"));
  const { envelope, ...result } = await run(["validate", ...args], { cwd });
  expect(result).toMatchObject({ code, data: { code: cause } });
  expect(envelope.error_message).toContain(args[0]);
});
