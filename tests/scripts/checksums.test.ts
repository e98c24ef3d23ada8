// `hash --raw` and `hash --check`, against the real coreutils and published vectors.
import { describe, expect, test } from "bun:test";
import { hash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { verifyChecksums } from "../../lib/hash/io/checksums.ts";
import { project, read, write } from "../support/project.ts";
import { RUNTIMES, run, shell, start } from "../support/run.ts";

const NAMES = [" lead", "*star", "c\rr", "p\\q", "pkg/a.bin", "x\ny", "한 글 (1).md"];
const awkward = () => project(Object.fromEntries(NAMES.map((name) => [name, name])));
const HEX = hash("sha256", "abc", "hex");
const check = (cwd, input, ...args) => run(["hash", "--check", "-", ...args], { cwd, input });

describe.each(RUNTIMES)("on %s", (runtime) => {
  test.each([
    ["sha256", []],
    ["sha256", ["--tag"]],
    ["md5", []],
    ["md5", ["--tag"]],
  ])("%s lists with %p are those of coreutils, and verify both ways", async (algo, tag) => {
    const cwd = awkward();
    const ours = await run(["hash", "--raw", "--algo", algo, ...tag], { cwd, runtime });
    expect(ours.stdout).toBe((await start([`${algo}sum`, ...tag, ...NAMES], { cwd }).done).stdout);
    expect((await start([`${algo}sum`, "-c", "--strict"], { cwd, input: ours.stdout }).done).code).toBe(0);
    const theirs = await start([`${algo}sum`, "--binary", ...tag, ...NAMES], { cwd }).done;
    const { data } = await run(["hash", "--check", "-"], { cwd, runtime, input: theirs.stdout });
    expect(data.files).toMatchObject(NAMES.map((path) => ({ path, status: "ok" })));
  });

  // The digests of "" and "abc": FIPS 180, RFC 1321, and the reference implementations of BLAKE3 and xxHash.
  test.each([
    [
      "sha256",
      "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
      "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    ],
    ["md5", "d41d8cd98f00b204e9800998ecf8427e", "900150983cd24fb0d6963f7d28e17f72"],
    [
      "blake3",
      "af1349b9f5f9a1a6a0404dea36dcc9499bcb25c9adc112b7cc9a93cae41f3262",
      "6437b3ac38465133ffb63b75273a8db548c558465d79db03fd359c6cd5bd9d85",
    ],
    ["xxhash64", "ef46db3751d8e999", "44bc2cf5ad770999"],
  ])("%s gives its published digests", async (algo, empty, abc) => {
    const cwd = project({ 0: "", abc: "abc" });
    const { stdout } = await run(["hash", "--raw", "--algo", algo], { cwd, runtime });
    expect(stdout).toBe(`${empty}  0\n${abc}  abc\n`);
    expect((await check(cwd, stdout, "--algo", algo)).data.counts.ok).toBe(2);
  });
});

test("each file is reported as ok, changed or missing, in a list of mixed algorithms", async () => {
  const cwd = project({ a: "1", b: "2", c: "3" });
  await shell("(freshmap hash a --raw --tag --algo blake3; freshmap hash b c --raw --algo xxhash64) > ../SUMS", {
    cwd,
  });
  write(cwd, { b: "edit" });
  rmSync(join(cwd, "c"));
  const { code, data, envelope } = await run(["hash", "--check", "SUMS", "--root", "repo"], { cwd: join(cwd, "..") });
  expect([code, data.code]).toEqual([1, "checksum_mismatch"]);
  expect(data.files.map(({ status }) => status)).toEqual(["ok", "changed", "missing"]);
  expect(envelope.error_message).toContain('"b" changed, "c" missing');
});

test("a list written into the project leaves out itself, and warns of what was skipped", async () => {
  const cwd = project({ "-": "abc", ".env": "A=1" });
  const { code, stderr } = await shell(
    "freshmap hash --raw > SUMS && sha256sum -c SUMS && freshmap hash --check SUMS",
    { cwd },
  );
  expect([code, read(cwd, "SUMS")]).toEqual([0, `${HEX}  ./-\n`]);
  expect(stderr).toContain(".env is not in the list: secret file");
});

test("a list from Windows or macOS verifies, or the message names its encoding", async () => {
  const cwd = project({ "pkg/a.bin": "abc", "한글.md": "abc" });
  const text = `\uFEFF${HEX.toUpperCase()} *pkg\\a.bin \r\n${HEX}  ./${"한글.md".normalize("NFD")}\r\n`;
  expect((await check(cwd, text)).data.counts).toEqual({ ok: 2, changed: 0, missing: 0 });
  const utf16 = await check(cwd, Buffer.from(text, "utf16le"));
  expect([utf16.code, utf16.envelope.error_message]).toEqual([1, expect.stringContaining("UTF-16")]);
});

test.each([
  [`${HEX}  a\n${HEX.slice(1)}  b\n`, "bad_input", "line 2 is unusable"],
  [`${HEX}  a\n${HEX}  ../a\n`, "unsafe_path", "line 2"],
  [`${"0".repeat(64)}  a\n`, "checksum_mismatch", "--algo blake3"],
  ["", "bad_input", "no usable checksum"],
])("the list %p does not pass", async (text, cause, message) => {
  const { code, data, envelope } = await check(project({ a: "abc", "../a": "abc" }), text);
  expect([code, data.code, envelope.error_message]).toEqual([1, cause, expect.stringContaining(message)]);
});

test("flags that do not go together are a usage failure", async () => {
  for (const args of [["--tag"], ["--check", "SUMS", "a"], ["--check", "SUMS", "--raw"]]) {
    expect((await run(["hash", ...args], { cwd: project() })).code).toBe(2);
  }
});

test("any list verifies its files or fails with a named cause", async () => {
  const root = project({ a: "abc", "d/a": "abc" });
  const pieces = [
    HEX,
    `${HEX}  `,
    `${HEX}  a\n`,
    "MD5 (",
    "SHA256 (",
    ") = ",
    "a",
    "d",
    "/",
    "..",
    "\\",
    "\n",
    "\r",
    "#",
  ];
  const piece = fc.oneof({ weight: 8, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: "binary" }));
  const property = fc.asyncProperty(fc.array(piece), async (parts) => {
    write(root, { "../list": parts.join("") });
    const outcome = await verifyChecksums({ root, list: join(root, "../list") }).then(
      ({ counts, files }) => (counts.ok > 0 && counts.ok === files.length ? "ok" : "passed wrongly"),
      (error) => error.code,
    );
    expect(["ok", "bad_input", "unsafe_path", "checksum_mismatch"]).toContain(outcome);
  });
  await fc.assert(property, { seed: 24, numRuns: 600 });
});
