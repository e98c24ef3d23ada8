// `check` as a command, on real repositories.
import { describe, expect, test } from "bun:test";
import { existsSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { check } from "../../scripts/index.ts";
import { git, project, read, repository, write } from "../support/project.ts";
import { checkout, RUNTIMES, run, start } from "../support/run.ts";

const SHOP = {
  "package.json": { devDependencies: { vitest: "4" } },
  "tax.ts": "export function vat(net: number) {\n  return net / 5;\n}\n\nexport const ROUNDING = 2;\n",
  "pay [1].ts": 'import { vat } from "./tax";\n\nexport const due = vat(1);\n\nexport const FEE = 1;\n',
  "tax.test.ts": 'import { test } from "vitest";\nimport { ROUNDING } from "./tax";\ntest("a", () => ROUNDING);\n',
};
const RENAMED = { "tax.ts": SHOP["tax.ts"].replace("vat", "salesTax").replace("= 2", "= 3") };
const MESSAGE = "`vat` is gone from tax.ts. Did it become `salesTax`?";
const placesIn = ({ findings }) => findings.map(({ rule, file, line }) => `${rule} ${file}:${line}`);
const detailsOf = (options) => check(options).catch((failure) => failure.details);

function broken(files = SHOP, edits = RENAMED) {
  const root = repository(files);
  write(root, edits);
  return root;
}

describe("a broken change", () => {
  const cwd = broken();
  const printed = async (...args) => (await run(["check", ...args], { cwd })).stdout;

  test.each(RUNTIMES)("fails on %s, and its data is whole", async (runtime) => {
    const { code, envelope, data } = await run(["check"], { cwd, runtime });
    expect([code, envelope.status, data.code, data.tests]).toEqual([1, "failure", "check_failed", ["tax.test.ts"]]);
    const cause = { file: "tax.ts", line: 1 };
    expect(data.findings).toEqual([
      { rule: "missing-symbol", severity: "error", file: "pay [1].ts", line: 1, message: MESSAGE, cause },
    ]);
    expect(data.commands).toMatchObject([{ runner: "vitest" }]);
  });

  test("as text, as annotations, as a comment and as a bare list", async () => {
    expect((await printed("--raw")).split("\n")[0]).toBe(`pay [1].ts:1: error: ${MESSAGE} [missing-symbol]`);
    expect(await printed("--format", "github")).toStartWith(
      `::error file=pay [1].ts,line=1,title=missing-symbol::${MESSAGE}\n`,
    );
    expect(await printed("--format", "markdown")).toMatch(/^### 1 error.*pay \\\[1\\\]\.ts:1.*```sh\n.*vitest/ms);
    expect(await printed("--only", "tests", "--raw")).toBe("tax.test.ts\n");
  });

  test("as SARIF that its schema accepts", async () => {
    const fromPackage = createRequire(join(checkout, "node_modules/@microsoft/jest-sarif/package.json"));
    const { $schema: _draft, id: _id, ...schema } = fromPackage("./lib/schemas/sarif-2.1.0-rtm.5.json");
    const validate = new (fromPackage("ajv"))({ format: "full" }).compile(schema);
    const log = JSON.parse(await printed("--format", "sarif"));
    expect([validate(log), validate.errors]).toEqual([true, null]);
    expect(log.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri).toBe("pay%20%5B1%5D.ts");
    expect(validate({ ...log, runs: [{ results: [] }] })).toBe(false);
  });

  test.each([
    [["--fail-on", "typo"], "--fail-on takes"],
    [["--all", "HEAD"], "takes no ref"],
    [["--with", "nowhere"], "neither another work tree nor a commit"],
    [["nowhere"], "is no commit"],
  ])("%j is refused", async (args, words) => {
    expect(JSON.parse(await printed(...args)).error_message).toContain(words);
  });
});

test("a clean run is one line, and a warning fails only if it is named", async () => {
  const cwd = broken(SHOP, { "pay [1].ts": "export const due = 1;\n" });
  expect(placesIn(await check({ root: cwd }))).toEqual(["unused tax.ts:1"]);
  await expect(check({ root: cwd, failOn: ["unused"] })).rejects.toMatchObject({ code: "check_failed" });
  git(cwd, "commit", "-am", "second");
  write(cwd, { "notes.md": "# Notes\n" });
  expect(await run(["check", "--raw"], { cwd })).toMatchObject({
    code: 0,
    stdout: "No problem in 1 file changed since HEAD.\n",
  });
});

test("a changed file that could not be read is named, and a gap that hides no finding is not", async () => {
  const files = { ...SHOP, "package.json": { dependencies: { "socket.io": "4" } }, "a.rb": "def a\n  1 +* 2 ?\nend\n" };
  const cwd = broken(files, { "tax.ts": `${SHOP["tax.ts"]}// Rounded.\n` });
  const printed = async () => (await run(["check", "--raw"], { cwd })).stdout;
  expect(await printed()).toMatch(/^No problem in 1 file.*\n$/);
  write(cwd, { "a.rb": `# A.\n${files["a.rb"]}` });
  expect(await printed()).toMatch(/^Caveat: .*a\.rb:\d.*\nNo problem in what was read/);
});

test("generated files that git has begun to ignore are not gone", async () => {
  const root = broken(SHOP, { ".gitignore": "tax.ts\n" });
  rmSync(join(root, "tax.ts"));
  expect((await check({ root })).findings).toEqual([]);
  git(root, "rm", "-q", "tax.ts");
  expect((await check({ root })).findings).toEqual([]);
});

test("earlier contents need no git, and neither does the whole tree", async () => {
  const root = project({ ...SHOP, ...RENAMED });
  const before = new Map([["tax.ts", Buffer.from(SHOP["tax.ts"])]]);
  expect(placesIn(await detailsOf({ root, before, tests: false }))).toEqual(["missing-symbol pay [1].ts:1"]);
  expect(placesIn(await check({ root, all: true }))).toContain("unused tax.ts:1");
});

test("CRLF and a byte order mark change nothing", async () => {
  const saved = (files) =>
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [
        path,
        path.endsWith(".ts") ? `\uFEFF${text.replaceAll("\n", "\r\n")}` : text,
      ]),
    );
  const { findings } = await detailsOf({ root: broken(saved(SHOP), saved(RENAMED)) });
  expect(findings).toMatchObject([{ line: 1, message: MESSAGE }]);
});

test("the pre-commit hook judges what is staged, from the first commit on", async () => {
  const cwd = project(SHOP);
  const commit = (...args) =>
    start(["git", "-c", "user.name=T", "-c", "user.email=t@example.com", "commit", "-qm", "a", ...args], { cwd }).done;
  git(cwd, "init");
  await run(["install", "git", "--check"], { cwd });
  for (const hook of ["post-commit", "post-checkout"]) rmSync(join(cwd, ".git/hooks", hook));
  git(cwd, "add", "-A");
  expect((await commit()).code).toBe(0);
  write(cwd, RENAMED);
  expect(await commit("-a")).toMatchObject({ code: 1, stderr: expect.stringContaining(MESSAGE) });
  // The work tree is whole, but the caller's half is not staged.
  git(cwd, "add", "tax.ts");
  write(cwd, { "pay [1].ts": SHOP["pay [1].ts"].replaceAll("vat", "salesTax") });
  expect([(await commit()).code, (await commit("-a")).code]).toEqual([1, 0]);
  await run(["install", "git", "--remove"], { cwd });
  expect(existsSync(join(cwd, ".git/hooks/pre-commit"))).toBe(false);
});

describe("--with", () => {
  const PARAMETER = {
    "tax.ts": SHOP["tax.ts"].replace("net: number", "net: number, rate: number"),
    "pay [1].ts": SHOP["pay [1].ts"].replace("(1)", "(1, 5)"),
  };
  const CALL = { "pay [1].ts": `// Pays.\n${SHOP["pay [1].ts"]}\nexport const tip = vat(2);\n` };

  function sides(ours, theirs) {
    const root = repository(SHOP);
    const other = join(root, "../other");
    git(root, "worktree", "add", "-q", "-b", "other", other);
    write(root, ours);
    write(other, theirs);
    return [root, other];
  }

  test("one side's parameter meets the other's call, uncommitted or not, and nothing is altered", async () => {
    const [root, other] = sides(PARAMETER, CALL);
    const state = () => [
      read(root, ".git/index"),
      read(root, ".git/worktrees/other/index"),
      git(root, "count-objects"),
      git(root, "for-each-ref"),
      read(other, "pay [1].ts"),
      read(root, "tax.ts"),
    ];
    const before = state();
    const { findings } = await detailsOf({ root, with: other });
    expect(findings).toMatchObject([
      { rule: "wrong-arguments", file: "pay [1].ts", line: 8, cause: { file: "tax.ts", line: 1 } },
    ]);
    expect(findings[0].message).toEndWith(`This line is in ${other}.`);
    expect([state(), existsSync(join(other, ".freshmap"))]).toEqual([before, false]);
    expect((await detailsOf({ root: other, with: root })).findings).toMatchObject([
      { line: 8, cause: { file: "tax.ts", line: 1 } },
    ]);
    git(other, "commit", "-am", "tip");
    expect(placesIn(await detailsOf({ root, with: "other" }))).toEqual(["wrong-arguments pay [1].ts:8"]);
  });

  test("what one side breaks alone is its own", async () => {
    const [root, other] = sides(RENAMED, { "notes.md": "[a](tax.ts)\n" });
    expect((await check({ root, with: other })).findings).toEqual([]);
  });

  test("lines that both changed, and a file that one removed", async () => {
    const [root, other] = sides(
      { "tax.ts": SHOP["tax.ts"].replace("= 2", "= 3"), "tax.test.ts": "" },
      { "tax.ts": SHOP["tax.ts"].replace("= 2", "= 4") },
    );
    rmSync(join(other, "tax.test.ts"));
    expect(placesIn(await detailsOf({ root, with: other }))).toEqual(["conflict tax.test.ts:1", "conflict tax.ts:5"]);
  });

  test("an edit follows the file that the other side has renamed", async () => {
    const [root, other] = sides(
      { "due.ts": SHOP["pay [1].ts"].replace("(1)", "(1, 5)"), "tax.ts": PARAMETER["tax.ts"] },
      CALL,
    );
    rmSync(join(root, "pay [1].ts"));
    expect(placesIn(await detailsOf({ root, with: other }))).toEqual(["wrong-arguments due.ts:8"]);
  });
});
