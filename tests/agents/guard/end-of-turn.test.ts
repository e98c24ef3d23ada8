// A turn is sent back once, and only for what the agent's own edits broke.
import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { git, project, repository, write } from "../../support/project.ts";
import { agent, DIALECTS } from "./support.ts";

const SHOP = {
  "package.json": { name: "shop", devDependencies: { vitest: "3" } },
  "cart.ts": "export function total(items: number[]) {\n  return 1;\n}\n\nexport function count() {\n  return 2;\n}\n",
  "page.ts": 'import { total } from "./cart";\nexport const sum = total([]);\n',
  "badge.ts": 'import { count } from "./cart";\nexport const size = count();\n',
  "cart.test.ts": 'import { sum } from "./page";\ntest("sum", () => sum);\n',
};
const ENDS = { text: "" };

test.each(Object.keys(DIALECTS))(
  "%s is sent back once, with the errors and the command for the tests",
  async (host) => {
    const me = agent(project(SHOP), host);
    await me.edit("cart.ts", "export function total(items: number[]) {", "export function sumOf(items: number[]) {");
    const { verdict, text } = await me.stop();
    expect(verdict).toBe("block");
    expect(text).toMatch(/^freshmap: your edits.*\npage.ts:1: error: .*total.*\n(?:.*\n)*.*vitest.* cart.test.ts/);
    await me.prompt(text);
    await me.edit("cart.ts", "export function count() {", "export function size() {");
    expect(await me.stop()).toEqual(ENDS);
    await me.prompt();
    expect(await me.stop()).toEqual(ENDS);
  },
);

test("what was broken before, or by another agent in the same file, is not the agent's; what it committed is", async () => {
  const root = repository(SHOP);
  write(root, { "cart.ts": `${SHOP["cart.ts"]}// dirty\n`, "page.ts": 'import { gone } from "./nowhere";\ngone(;\n' });
  const [me, other] = [agent(root, "codex"), agent(root, "gemini")];
  await me.edit("cart.ts", "  return 1;", "  return 10;");
  await other.edit("cart.ts", "function count", "function size");
  await me.edit("cart.ts", "// dirty", "// clean");
  await me.edit("page.ts", "gone(;", "gone(1;");
  expect(await me.stop()).toEqual(ENDS);
  git(root, "commit", "-am", "theirs");
  expect((await other.stop()).text.match(/^\w+\.ts(?=:\d)/gm)).toEqual(expect.arrayContaining(["badge.ts"]));
});

test("a file that it read and then removed with the shell counts, and a break that it mended does not", async () => {
  const root = project(SHOP);
  const me = agent(root, "claude");
  await me.edit("cart.ts", "function count", "function size");
  await me.edit("cart.ts", "function size", "function count");
  expect(await me.stop()).toEqual(ENDS);
  rmSync(join(root, "cart.ts"));
  await me.shell("git rm cart.ts", "");
  expect(await me.stop({ stop_hook_active: true })).toEqual(ENDS);
  expect((await me.stop()).text).toContain("badge.ts:1: error");
});

test("the setting turns the check off", async () => {
  const me = agent(project({ ...SHOP, "freshmap.json": { hook_check: false } }), "claude");
  await me.write("cart.ts", "");
  expect(await me.stop()).toEqual(ENDS);
});

test("it hears once that a function which its edit calls has other parameters, or is gone", async () => {
  const root = project(SHOP);
  const me = agent(root, "claude");
  await me.write("new.ts", 'import { count, total } from "./cart";\ntotal([1]);\ncount();\n');
  const change = (before, after) => write(root, { "cart.ts": SHOP["cart.ts"].replace(before, after) });
  change("return 1", "return 5");
  expect(await me.prompt()).toBe("");
  change("(items: number[]) {", "(items: ");
  expect(await me.prompt()).toBe("");
  change("items: number[]", "tax: number, items: number[]");
  expect((await me.prompt()).split("\n").slice(1)).toEqual([
    expect.stringMatching(/^- total, called in new.ts, is now .*tax.* in cart.ts/),
  ]);
  expect(await me.prompt()).toBe("");
  write(root, {
    "cart.ts": 'export { total } from "./sum";\n',
    "sum.ts": "export function total(tax: number, items: number[]) {}\n",
  });
  expect(await me.stop()).toEqual({
    verdict: "block",
    text: expect.stringMatching(/calls\.\n- count, called in new.ts, is gone from cart.ts[^\n]*$/),
  });
  await me.edit("sum.ts", "tax: number, ", "");
  expect(await me.prompt()).toBe("");
});
