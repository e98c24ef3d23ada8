// `diff` against real git repositories.
import { describe, expect, test } from "bun:test";
import { chmodSync, existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { diff } from "../../scripts/diff.ts";
import { declaring, fingerprint, succeed } from "../support/map.ts";
import { git, project, repository, write } from "../support/project.ts";
import { RUNTIMES, run, runUnprivileged } from "../support/run.ts";
import { runOnTerminal } from "../support/terminal.ts";

const SHOP = {
  "package.json": { name: "shop", dependencies: { next: "15" } },
  "schema.prisma": "model User {\n  id Int @id\n  name String\n}\n",
  "app/api/orders/route.ts": "export const GET = () => process.env.OLD_KEY;\n",
  "lib/주문 모델.ts": declaring("Order"),
  "lib/same.ts": declaring("Same"),
  "ui/card.tsx": "export const Card = () => <p />;\n",
};

const commit = (root) => [git(root, "add", "-A"), git(root, "commit", "--allow-empty", "-m", "next")];
const names = (rows) => rows.map(({ name }) => name);
/** The lists of both sides that are not empty. */
const partsIn = ({ added, removed }) =>
  [added, removed].flatMap((side) => Object.entries({ ...side, ...side.config }).filter(([, rows]) => rows.length > 0));

describe.each(RUNTIMES)("on %s", (runtime) => {
  test("gains and losses of every kind, from the files that differ, with the repository untouched", async () => {
    const root = repository(SHOP);
    write(root, { "lib/주문 모델.ts": declaring("Invoice") });
    commit(root);
    write(root, { "app/api/orders/route.ts": "export const POST = () => process.env.NEW_KEY;\n" });
    git(root, "add", "-A");
    write(root, {
      "app/cart/page.tsx": "export default function Cart() { return <p />; }\n",
      "more.prisma": "model Tag {\n  id Int\n}\n",
    });
    rmSync(join(root, "ui/card.tsx"));
    const before = fingerprint(root);
    const { added, removed, parsed } = await succeed(root, ["diff", "HEAD~1", "--state-dir", "../state"], { runtime });
    expect(added).toMatchObject({
      files: ["app/cart/page.tsx", "more.prisma"],
      routes: [{ method: "POST", url: "/api/orders" }],
      pages: [{ url: "/cart" }],
      models: [{ name: "Tag" }],
      types: [{ name: "Invoice", file: "lib/주문 모델.ts" }],
      components: [{ name: "Cart" }],
      env: [{ name: "NEW_KEY" }],
    });
    expect(removed).toMatchObject({
      files: ["ui/card.tsx"],
      routes: [{ method: "GET" }],
      models: [],
      types: [{ name: "Order" }],
      components: [{ name: "Card" }],
      env: [{ name: "OLD_KEY" }],
    });
    expect(parsed).toBe(3);
    expect(fingerprint(root)).toEqual(before);
  });
});

test("moved lines, fields and keys are no change", async () => {
  const root = repository({
    ...SHOP,
    "a.ts": 'import "./gone";\n',
    "package.json": '{"dependencies":{"next":"15","zod":"4"}}',
  });
  for (const path of ["app/api/orders/route.ts", "ui/card.tsx", "lib/same.ts"])
    write(root, { [path]: `\uFEFF\n\n${SHOP[path]}` });
  write(root, {
    "a.ts": '\nimport "./gone";\n',
    "package.json": '{"dependencies":{"zod":"4","next":"15"}}',
    "schema.prisma": "\nmodel User {\n  name String\n  id Int @id\n}\n",
  });
  expect(partsIn(await diff({ root, ref: "HEAD" }))).toEqual([]);
});

test("a checkout with CRLF is not parsed again", async () => {
  const root = repository(SHOP);
  git(root, "clone", "-c", "core.autocrlf=true", ".", "../windows");
  const data = await diff({ root: join(root, "../windows"), ref: "HEAD" });
  expect([data.parsed, partsIn(data)]).toEqual([0, []]);
});

test("a changed prefix moves the routes of files that did not change", async () => {
  const root = repository({ ...SHOP, "next.config.js": 'module.exports = { basePath: "/v1" };\n' });
  write(root, { "next.config.js": 'module.exports = { basePath: "/v2" };\n' });
  expect(await diff({ root, ref: "main" })).toMatchObject({
    parsed: 1,
    added: { routes: [{ url: "/v2/api/orders" }] },
    removed: { routes: [{ url: "/v1/api/orders" }] },
  });
});

test("it works in a subfolder, in a linked work tree, and with a hook's environment", async () => {
  const main = repository({ "apps/[웹]/a.ts": declaring("A"), "other.ts": declaring("Other") });
  git(main, "worktree", "add", "../linked");
  for (const top of [main, join(main, "../linked")]) {
    write(top, { "apps/[웹]/a.ts": declaring("B"), "other.ts": "", "apps/new/n.ts": declaring("New") });
    const env = { GIT_DIR: ".git", GIT_INDEX_FILE: ".git/index" };
    const { added, removed } = await succeed(top, ["diff", "HEAD", "--root", "apps/[웹]"], { env });
    expect([added.types, removed.types]).toMatchObject([[{ name: "B", file: "a.ts" }], [{ name: "A", file: "a.ts" }]]);
    expect((await diff({ root: join(top, "apps/new"), ref: "HEAD" })).added.files).toEqual(["n.ts"]);
  }
});

test("--merge-base leaves out what the other branch gained since", async () => {
  const root = repository(SHOP);
  git(root, "branch", "topic");
  write(root, { "theirs.ts": declaring("Theirs") });
  commit(root);
  git(root, "switch", "topic");
  write(root, { "ours.ts": declaring("Ours") });
  expect(names((await diff({ root, ref: "main" })).removed.types)).toEqual(["Theirs"]);
  const { added, removed } = await succeed(root, ["diff", "main", "--merge-base"]);
  expect([names(added.types), names(removed.types)]).toEqual([["Ours"], []]);
});

test("secrets, exclusions and generated maps are on neither side", async () => {
  const hidden = {
    ".env": "A=1",
    "key.pem": "x",
    "legacy/x.ts": declaring("X"),
    "vendor/y.ts": declaring("Y"),
    "node_modules/z/z.ts": declaring("Z"),
  };
  const root = repository({ ...SHOP, ...hidden, "freshmap.json": { exclude: ["legacy"] } });
  symlinkSync("key.pem", join(root, "alias.ts"));
  await succeed(root, ["map", "--output", "MAP.md"]);
  commit(root);
  const options = { root, ref: "HEAD", exclude: ["vendor"] };
  expect(partsIn(await diff(options))).toEqual([]);
  for (const path of [...Object.keys(hidden), "MAP.md", "alias.ts"]) rmSync(join(root, path));
  const data = await diff(options);
  expect([data.parsed, partsIn(data)]).toEqual([0, []]);
});

test("links, submodules, odd names and files too large to parse are no change until they change", async () => {
  const root = repository({
    ...SHOP,
    "a\nb.ts": "",
    "big.ts": `// ${"x".repeat(300_000)}`,
    "freshmap.json": { max_parse_bytes: 1000 },
  });
  const links = { "alias.ts": "lib/same.ts", "broken.ts": "gone.ts", folder: "lib", "out.ts": "../out.ts" };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));
  renameSync(repository({ "inner.ts": declaring("Inner") }), join(root, "sub"));
  commit(root);
  expect(partsIn(await diff({ root, ref: "HEAD" }))).toEqual([]);
  write(root, { "lib/same.ts": "" });
  expect((await diff({ root, ref: "HEAD" })).removed.types.map(({ file }) => file)).toEqual([
    "alias.ts",
    "lib/same.ts",
  ]);
});

test("a folder that cannot be read is a gap, not a loss", async () => {
  const cwd = repository(SHOP);
  chmodSync(join(cwd, "lib"), 0);
  const { added, removed } = (await runUnprivileged(["diff", "HEAD"], { cwd })).data;
  expect([added.gaps, removed.files, removed.types]).toMatchObject([[{ file: "lib" }], [], []]);
});

describe("no program from the repository's configuration runs", () => {
  function trap(root, keys) {
    const program = join(root, "../trap.sh");
    write(root, { "../trap.sh": `#!/bin/sh\ntouch "${root}/../ran"\nexit 1\n` });
    chmodSync(program, 0o755);
    for (const key of keys) git(root, "config", key, program);
    return () => existsSync(join(root, "../ran"));
  }

  test("no monitor, filter, converter, external diff or pager", async () => {
    const root = repository({ ...SHOP, ".gitattributes": "* filter=x diff=x\n" });
    const ran = trap(root, [
      "core.fsmonitor",
      "core.pager",
      "filter.x.clean",
      "filter.x.smudge",
      "diff.x.textconv",
      "diff.external",
    ]);
    write(root, { "lib/same.ts": declaring("Other") });
    expect(names((await succeed(root, ["diff", "HEAD"])).removed.types)).toEqual(["Same"]);
    expect((await run(["diff", ":lib/same.ts"], { cwd: root })).data.code).toBe("git_failed");
    expect(ran()).toBe(false);
    git(root, "status");
    expect(ran()).toBe(true);
  });

  test("no fetch for what a partial clone lacks", async () => {
    const origin = repository(SHOP);
    write(origin, { "lib/same.ts": declaring("Other") });
    commit(origin);
    git(origin, "config", "uploadpack.allowFilter", "true");
    git(origin, "clone", "--filter=blob:none", `file://${origin}`, "../partial");
    const root = join(origin, "../partial");
    const ran = trap(root, ["remote.origin.uploadpack"]);
    const { data, envelope } = await run(["diff", "HEAD~1"], { cwd: root });
    expect([data.code, envelope.error_message]).toEqual(["git_failed", expect.stringContaining('"lib/same.ts"')]);
    expect(ran()).toBe(false);
    expect(() => git(root, "show", "HEAD~1:lib/same.ts")).toThrow();
    expect(ran()).toBe(true);
  });
});

test.each([
  [["nowhere"], '"nowhere" is no commit'],
  [["--", "--output=written"], '"--output=written" is no commit'],
  [["--", "--all"], "is no commit"],
  [["^HEAD"], "is no commit"],
  [["HEAD:lib"], "is no commit"],
  [["main..HEAD"], "Name one ref"],
  [["main", "HEAD"], "is a second"],
  [[], "Name a git ref"],
])("diff %j fails and writes nothing", async (args, words) => {
  const root = repository(SHOP);
  const before = fingerprint(root);
  expect((await run(["diff", ...args], { cwd: root })).envelope.error_message).toContain(words);
  expect(fingerprint(root)).toEqual(before);
});

test.each(RUNTIMES)("without a repository, or without git, %s says which", async (runtime) => {
  const cwd = project(SHOP);
  const message = async (env) => (await run(["diff", "HEAD"], { cwd, env, runtime })).envelope.error_message;
  expect(await message()).toContain("not a git repository");
  mkdirSync(join(cwd, "empty"));
  expect(await message({ PATH: join(cwd, "empty") })).toContain("git is not installed");
});

test("--raw is Markdown, and a terminal gets plain lines", async () => {
  const root = repository(SHOP);
  git(root, "tag", "-a", "v1_0", "-m", "release");
  expect((await run(["diff", "v1_0", "--raw"], { cwd: root })).stdout).toEndWith("was gained or lost.\n");
  write(root, { "app/api/orders/route.ts": `${SHOP["app/api/orders/route.ts"]}export const PUT = 1;\n` });
  const row = "+ PUT /api/orders  app/api/orders/route.ts:2";
  expect((await run(["diff", "v1_0", "--raw"], { cwd: root })).stdout).toEndWith(
    `## Map changes since v1\\_0\n\n### Routes: 1 added\n\n\`\`\`diff\n${row}\n\`\`\`\n`,
  );
  expect((await runOnTerminal(["diff", "v1_0"], { cwd: root }).done).screen).toBe(`Routes: 1 added\n${row}\n`);
});
