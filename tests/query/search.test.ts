// `query search`: ranking, any text as a query, the index after edits, budgets and leads.
import { describe, expect, test } from "bun:test";
import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { openProject } from "../../lib/base/io/project.ts";
import { hasIndex } from "../../lib/query/index/io/warm.ts";
import { categoryOf } from "../../lib/query/index/search/category.ts";
import { historyVersion } from "../../lib/query/index/search/io/history.ts";
import { query } from "../../lib/query/io/query.ts";
import { CONFIDENT, findLeads } from "../../lib/query/search/io/leads.ts";
import { git, project, repository, write } from "../support/project.ts";
import { RUNTIMES, run } from "../support/run.ts";

const SHOP = {
  "package.json": { dependencies: { express: "5" } },
  "src/billing/invoice.ts": `export function sendInvoiceReminder(order) {
  if (!order.paid) throw new Error(\`Order \${order.id} has not been paid in full yet\`);
  return "reminded";
}
`,
  "src/billing/reminder.ts":
    "// Sends the reminder of an invoice: invoice, reminder, send.\nexport const remind = 1;\n",
  "src/server.ts": `import express from "express";
const app = express();
app.get("/v1/:shop/summary", (req, res) => res.end());
`,
  "src/cart.ex": 'defmodule Cart do\n  def apply_coupon(cart), do: raise "It is not there"\nend\n',
  "src/signin.ts": "// 비밀번호가 틀리면 로그인을 막는다. 값을 검사한다.\nexport const guard = 1;\n",
  "tests/cart.test.ts": "// the cart applies a coupon, coupon after coupon\n",
  "docs/cart.md": "# Cart\n\n## Coupons\n\nThe cart applies one coupon.\n",
  "locales/en.json": { coupon: "Your coupon has expired" },
  [`원고/${"나루터".normalize("NFD")}.md`]: "# 1장\n\n## 새벽\n\n뱃사공은 강을 건넜다.\n".normalize("NFD"),
  ".env": "STRIPE=walrus\n",
  "src/settings.ts": 'export const password = "pelicanhunter";\n',
  "logo.png": Buffer.from("\0coupon"),
};

const search = (root, text, options = {}) => query({ root, kind: "search", text, ...options });
const filesOf = async (...args) => (await search(...args)).matches.map(({ file }) => file);

describe("ranking", () => {
  const root = project(SHOP);

  test.each([
    ["an identifier", "sendInvoiceReminder", "src/billing/invoice.ts"],
    ["a half-remembered name", "send_reminder_for_invoices", "src/billing/invoice.ts"],
    ["a message of common words, in a language that is not read", "It is not there", "src/cart.ex"],
    ["a message from a template", "Error: Order 8841 has not been paid in full yet", "src/billing/invoice.ts"],
    ["a translated message", '"Your coupon has expired"', "locales/en.json"],
    ["source before tests and docs", "cart coupon", "src/cart.ex"],
    ["tests on request", "test of the cart's coupon", "tests/cart.test.ts"],
    ["docs on request", "docs about coupons", "docs/cart.md"],
    ["a path", "billing/reminder.ts", "src/billing/reminder.ts"],
    ["a URL", "GET /v1/acme/summary gives 500", "src/server.ts"],
    ["Korean with other particles", "로그인이 비밀번호를", "src/signin.ts"],
    ["a Korean noun of one syllable", "값이", "src/signin.ts"],
    ["Korean in NFD", "로그인".normalize("NFD"), "src/signin.ts"],
    ["a file name in NFD", "나루터에서", `원고/${"나루터".normalize("NFD")}.md`],
    ["punctuation alone", "=>", "src/server.ts"],
  ])("%s", async (_, text, file) => {
    expect((await filesOf(root, text))[0]).toBe(file);
  });

  test("a stack trace leads to its line", async () => {
    const trace =
      "TypeError: boom\n  at f (C:\\srv\\src\\billing\\invoice.ts:3:10)\n  at g (/srv/node_modules/x/server.ts:1:1)";
    const [first] = (await search(root, trace)).matches;
    expect(first.hits[0]).toEqual({
      line: 3,
      symbol: "src/billing/invoice.ts#sendInvoiceReminder",
      text: 'return "reminded";',
    });
  });

  test("a heading is a hit's symbol", async () => {
    const [{ file, hits }] = (await search(root, "뱃사공이")).matches;
    expect(hits).toEqual([{ line: 5, symbol: `${file}#새벽`, text: "뱃사공은 강을 건넜다." }]);
  });

  test("--path narrows it, and says when it names nothing", async () => {
    expect(await filesOf(root, "coupon", { path: ["./docs/", "locales"] })).toEqual([
      "docs/cart.md",
      "locales/en.json",
    ]);
    expect((await search(root, "coupon", { path: ["doc"] })).caveats).toEqual(['The map has no text file at "doc".']);
  });

  test("it counts all matches, and names the words that no file has", async () => {
    const found = await search(root, "coupon zebra", { limit: 1 });
    expect([found.matches.length, found.total, found.unmatched]).toEqual([1, 4, ["zebra"]]);
  });

  test("no secret file is searched, and the index holds no text", async () => {
    expect(await filesOf(root, "walrus")).toEqual([]);
    expect(await filesOf(root, "pelicanhunter")).toEqual(["src/settings.ts"]);
    expect(readFileSync(join(root, ".freshmap/index/search.sqlite"), "latin1")).not.toContain("pelican");
  });

  test("any text is a valid query", async () => {
    const odd = fc.sample(fc.string({ unit: "binary", minLength: 1 }), { seed: 1, numRuns: 10 });
    for (const text of ['" OR (a* NEAR -b', "[\\", "%zz /%zz", "cart coupon, and so on. ".repeat(500), ...odd])
      expect((await search(root, `${text}.`)).matches).toBeArray();
  });

  test("a comment above a symbol leads to that symbol", async () => {
    const comment = `// Sweep forgets the idle walkers.\n${"//\n".repeat(30)}`;
    const code = "func Sweep() {\n\t// The lanterns go last.\n\tprintln()\n}";
    const root = project({ "a.go": `package a\n\n${comment}${code}\n` });
    const [{ hits, excerpts }] = (await search(root, "idle walkers", { budget: 100 })).matches;
    expect(hits).toMatchObject([{ line: 3, symbol: "a.go#Sweep" }]);
    expect(excerpts).toEqual([{ symbol: "a.go#Sweep", line: 34, end_line: 37, source: code }]);
    expect((await search(root, "lanterns")).matches[0].hits).toMatchObject([{ line: 35, symbol: "a.go#Sweep" }]);
  });

  test("a budget adds whole symbols, or the lines around a hit, and is never exceeded", async () => {
    const excerpts = async (budget) =>
      (await search(root, "sendInvoiceReminder", { budget })).matches.flatMap((match) => match.excerpts);
    expect((await excerpts(500))[0]).toMatchObject({
      line: 1,
      end_line: 4,
      source: SHOP["src/billing/invoice.ts"].trimEnd(),
    });
    for (const budget of [0, 30, 60])
      expect((await excerpts(budget)).reduce((sum, { source }) => sum + countTokens(source), 0)).toBeLessThanOrEqual(
        budget,
      );
  });
});

test.each([
  ["api/client.ts", "/**\n * Generated by a tool\n * Do not edit it.\n */", "generated"],
  ["src/ids.ts", 'export const hint = "Ids are auto-generated";', "source"],
  ["store/user_test.ex", "", "test"],
  ["lang/pt-BR/errors.php", "", "translation"],
  ["src/i18n/index.ts", "", "source"],
  ["db/migrate/20240102030405_add_coupons.rb", "", "data"],
  ["alembic/versions/ab_add_coupons.py", "", "data"],
  ["pkg/migration/importer.go", "", "source"],
])("the category of %s", (path, text, category) => {
  expect(categoryOf(path, text)).toBe(category);
});

test.each(["fix(A): round the B total", "[A] round the B total", "A: round the B total"])(
  "the label of %p says where to look",
  async (title) => {
    const root = project({ "cart/a.ex": "round total\n", "order/a.ex": "round total\n" });
    expect((await filesOf(root, title.replace("A", "cart").replace("B", "order")))[0]).toBe("cart/a.ex");
    expect((await filesOf(root, title.replace("A", "order").replace("B", "cart")))[0]).toBe("order/a.ex");
  },
);

test("the subjects of a file's commits count, up to HEAD only", async () => {
  const root = repository({ "a.ex": "one\n", "b.ex": "two\n" });
  write(root, { "b.ex": "three\n" });
  git(root, "commit", "-am", "Stop the flicker");
  expect(await filesOf(root, "flickering")).toEqual(["b.ex"]);
  git(root, "checkout", "HEAD~");
  expect(await filesOf(root, "flickering")).toEqual([]);
});

test("a work tree takes over its sibling's history only at the same commit", async () => {
  const root = withCommits({ "a.ex": "one\n" }, "Stop the flicker", ["b.ex"]);
  expect(await filesOf(root, "flickering")).toEqual(["b.ex"]);
  const [same, earlier] = [join(project(), "same"), join(project(), "earlier")];
  git(root, "worktree", "add", "-b", "other", same);
  git(root, "worktree", "add", "--detach", earlier, "HEAD~");
  write(earlier, { "b.ex": "changed\n" });
  expect(historyVersion(same)).toBe(historyVersion(root));
  expect([await filesOf(same, "flickering"), await filesOf(earlier, "flickering")]).toEqual([["b.ex"], []]);
  // With its branches packed, no file has HEAD's commit by itself.
  git(same, "pack-refs", "--all");
  expect(await filesOf(same, "flickering")).toEqual(["b.ex"]);
  git(same, "reset", "--soft", "HEAD~");
  git(same, "pack-refs", "--all");
  expect(await filesOf(same, "flickering")).toEqual([]);
});

/** A repository in which commits with a subject have changed files that have nothing to do with its words. */
function withCommits(files, subject, paths) {
  const root = repository(files);
  for (const path of paths) {
    write(root, { [path]: "changed\n" });
    git(root, "add", "-A");
    git(root, "commit", "-m", subject);
  }
  return root;
}

test("a word that seldom led to a file that has it counts less", async () => {
  const files = { "a.ex": "polish\n", "b.ex": "coupon\n" };
  const others = [..."cdefghij"].map((name) => `${name}.ex`);
  const firstOfTwo = async (subject) =>
    (await filesOf(withCommits(files, subject, others), "polish coupon", { limit: 20 })).find((file) => file in files);
  expect(await firstOfTwo("Polish")).toBe("b.ex");
  expect(await firstOfTwo("Coupon")).toBe("a.ex");
});

test("a word leads to the part of the project that its commits changed", async () => {
  const files = { "api/cart.ex": "coupon\n", "web/cart.ex": "coupon\n" };
  for (const folder of ["api", "web"]) {
    const root = withCommits(files, "Tooltip", [`${folder}/a.ex`, `${folder}/b.ex`, `${folder}/c.ex`]);
    const found = await filesOf(root, "coupon tooltip");
    expect(found.find((file) => file in files)).toBe(`${folder}/cart.ex`);
  }
});

test("after any edits, answers equal those of a fresh index", async () => {
  const word = fc.constantFrom("cart", "coupon", "cartCoupon", "invoices", "로그인", "\n", "\0");
  const name = fc.constantFrom("a.ex", "cart.ex", "docs/b.txt", "tests/c.ex");
  const edits = fc.sample(fc.tuple(name, fc.option(fc.array(word), { freq: 4 })), { seed: 7, numRuns: 25 });
  const root = project({ "z.ex": "cart invoice\n" });
  const answer = async () => (await search(root, "cart coupon invoice 로그인")).matches;
  for (const [path, words] of edits) {
    if (words) write(root, { [path]: words.join(" ") });
    else rmSync(join(root, path), { force: true });
    const updated = await answer();
    const index = join(root, ".freshmap/index");
    renameSync(index, `${index}.kept`);
    expect(updated).toEqual(await answer());
    rmSync(index, { recursive: true });
    renameSync(`${index}.kept`, index);
  }
});

test("leads tell a task from chat, and never build an index", async () => {
  const root = project(SHOP);
  const opened = await openProject({ root });
  const task = "the invoice reminder is sent twice for a paid order";
  expect(await findLeads(opened, task)).toEqual({ confidence: 0, matches: [] });
  expect(hasIndex(opened)).toBe(false);
  await search(root, "anything");
  const leads = await findLeads(opened, task);
  expect(leads.matches[0].file).toBe("src/billing/invoice.ts");
  expect(leads.confidence).toBeGreaterThan(CONFIDENT);
  for (const chat of ["thanks, that looks good", "it is sent", "what is the capital of Peru?"])
    expect((await findLeads(opened, chat)).confidence).toBeLessThan(CONFIDENT);
});

test.each(RUNTIMES)("the command prints files and their lines on %s", async (runtime) => {
  const cwd = project(SHOP);
  const { stdout } = await run(["query", "search", "--raw", "--limit", "1", "- paid order"], { cwd, runtime });
  expect(stdout).toStartWith(`src/billing/invoice.ts\n  1-4:  sendInvoiceReminder\n${SHOP["src/billing/invoice.ts"]}`);
});

test("a word is found inside a sentence of a script that has no spaces", async () => {
  const root = project({ "th.md": "ฉันชอบกินข้าวผัดมาก\n", "km.md": "ខ្ញុំចូលចិត្តបាយឆា\n" });
  expect([await filesOf(root, "ข้าวผัด"), await filesOf(root, "បាយឆា")]).toEqual([["th.md"], ["km.md"]]);
});

describe("after the best matches", () => {
  const siblings = [..."abcdefgh"].map((name) => [`src/notes/${name}.ts`, "// Says nothing of a kiln.\n"]);
  const FILES = {
    ...Object.fromEntries(siblings),
    "src/kiln/cooling.ts":
      'import { clampRate } from "../rates";\nexport function coolKiln(kiln) {\n  return clampRate(kiln.heat); // too fast\n}\n',
    "src/rates.ts": "export const clampRate = (rate) => Math.min(rate, 9);\n",
    "src/main.ts": 'import * as steps from "./kiln/cooling";\nexport const all = steps;\n',
    "src/timer.rb": "TICK = 1\n",
  };

  test("come the files that are tied to them, each with its reason", async () => {
    const root = repository(FILES);
    for (const round of [1, 2]) {
      write(root, {
        "src/timer.rb": `TICK = ${round}0\n`,
        "src/kiln/cooling.ts": `${FILES["src/kiln/cooling.ts"]}// ${round}\n`,
      });
      git(root, "commit", "-qam", "Tune");
    }
    const { matches } = await search(root, "kiln is cooling too fast", { limit: 12 });
    expect(matches[0]).toMatchObject({ file: "src/kiln/cooling.ts", excerpts: [{ line: 2, end_line: 4 }] });
    expect(Object.fromEntries(matches.slice(5).map(({ file, why }) => [file, why]))).toMatchObject({
      "src/rates.ts": "declares clampRate, which cooling.ts uses",
      "src/timer.rb": "changes with cooling.ts",
    });
    expect(
      matches
        .slice(5, 7)
        .map(({ file }) => file)
        .sort(),
    ).toEqual(["src/rates.ts", "src/timer.rb"]);
    const scores = matches.map(({ score }) => score);
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));
  });

  test("comes nothing, if a name was asked for or the file is outside --path", async () => {
    const root = project(FILES);
    expect(await filesOf(root, "coolKiln")).not.toContain("src/rates.ts");
    expect(await filesOf(root, "kiln is cooling too fast", { path: ["src/kiln"] })).toEqual(["src/kiln/cooling.ts"]);
  });
});
