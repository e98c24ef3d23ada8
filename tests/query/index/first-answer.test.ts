// A first answer, which parses only some files, and a new work tree, which starts from another's state.
import { expect, test } from "bun:test";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { extractSymbols, hasSymbols } from "../../../lib/query/index/extract.ts";
import { mayHave, unparsed } from "../../../lib/query/index/mentions.ts";
import { encodeSymbols, KEYS } from "../../../lib/query/index/rows.ts";
import { map, query } from "../../../scripts/index.ts";
import { git, project, read, repository, write } from "../../support/project.ts";
import { checkout } from "../../support/run.ts";

function indexed(root) {
  const db = new DatabaseSync(join(root, ".freshmap/index/symbols.sqlite"));
  const paths = db
    .prepare("SELECT path FROM files ORDER BY id")
    .all()
    .map(({ path }) => path);
  db.close();
  return paths;
}

test("a first answer is the whole index's, through renames, defaults and inferred types", async () => {
  const others = Array.from({ length: 320 }, (_, at) => [`other/f${at}.ts`, `export default function f${at}() {}\n`]);
  const root = project({
    ...Object.fromEntries(others),
    "lib/send.ts": "export default function send() {}\n",
    "lib/index.ts": 'export { default as post } from "./send";\n',
    "a.ts": 'import { post as mail } from "./lib";\nmail();\n',
    "b.ts": 'import * as all from "./lib/send";\nconsole.log(all);\n',
    "c.ts": 'import go from "./lib/send";\ngo();\n',
  });
  const first = await query({ root, kind: "callers", text: "send" });
  expect(first.matches.map(({ file }) => file)).toEqual(["a.ts", "c.ts", "b.ts"]);
  expect(indexed(root).sort()).toEqual(["a.ts", "b.ts", "c.ts", "lib/index.ts", "lib/send.ts"]);
  expect(await query({ root, kind: "callers", text: "send" })).toEqual(first);
  expect(indexed(root)).toHaveLength(325);
  const missed = await query({ root, stateDir: join(root, "../state"), kind: "symbol", text: "sned" });
  expect(missed.near.map(({ name }) => name)).toContain("send");
});

test("a first answer about a Java field's accessor finds what Lombok generates", async () => {
  const others = Array.from({ length: 320 }, (_, at) => [`other/C${at}.java`, `package other;\nclass C${at} {}\n`]);
  const root = project({
    ...Object.fromEntries(others),
    "shop/Cart.java": "package shop;\nimport lombok.Data;\n@Data\npublic class Cart { private int total; }\n",
    "shop/Till.java": "package shop;\nclass Till { int due(Cart cart) { return cart.getTotal(); } }\n",
  });
  const first = await query({ root, kind: "callers", text: "Cart.getTotal" });
  expect(first.matches.map(({ file }) => file)).toEqual(["shop/Till.java"]);
  expect(indexed(root).sort()).toEqual(["shop/Cart.java", "shop/Till.java"]);
  expect(await query({ root, kind: "callers", text: "Cart.getTotal" })).toEqual(first);
});

test("every name in a fixture's symbols shows in its text as its kind of file says", async () => {
  const fixtures = join(checkout, "tests/fixtures");
  const kinds = new Map(Object.entries(KEYS).map(([kind, letter]) => [letter, kind]));
  const unseen = [];
  let tested = 0;
  for (const path of readdirSync(fixtures, { recursive: true }).filter(hasSymbols)) {
    if (!statSync(join(fixtures, path)).isFile()) continue;
    const bytes = readFileSync(join(fixtures, path));
    const file = unparsed(path, bytes.toString());
    if (!file.spelling) continue;
    for (const key of JSON.parse(encodeSymbols(await extractSymbols(path, bytes)).split("\t")[0])) {
      tested++;
      if (mayHave(kinds.get(key[0]), key.slice(1))?.(file) === false) unseen.push(`${path}: ${key}`);
    }
  }
  expect([unseen, tested > 100]).toEqual([[], true]);
});

test("a new work tree parses only what differs from its sibling, and gives what a scan from nothing gives", async () => {
  const root = repository({ "a.ts": "export function greet() {}\n", "b.ts": "", "z.ts": "export const z = 1;\n" });
  write(root, { "b.ts": 'import { greet } from "./a";\ngreet();\n', "draft.ts": "export const draft = greet;\n" });
  for (const kind of ["callers", "search"]) await query({ root, kind, text: "greet" });
  await map({ root, incremental: true });
  const tree = join(root, "../other/named-otherwise");
  git(root, "worktree", "add", tree);
  write(tree, { "c.ts": 'import { greet } from "./a";\ngreet();\n' });
  const data = await map({ root: tree, incremental: true });
  expect(data).toMatchObject({ version: 1, parsed: 2, added: ["a.ts", "b.ts", "c.ts", "z.ts"], removed: [] });
  const stateDir = join(root, "../fresh");
  expect(read(data.output)).toBe(read((await map({ root: tree, stateDir })).output));
  for (const kind of ["callers", "search"]) {
    const fresh = await query({ root: tree, stateDir, kind, text: "greet" });
    expect(await query({ root: tree, kind, text: "greet" })).toEqual({ ...fresh, state_dir: data.state_dir });
  }
  // The rows that were copied come first.
  expect(indexed(tree)).toEqual(["a.ts", "z.ts", "b.ts", "c.ts"]);
});
