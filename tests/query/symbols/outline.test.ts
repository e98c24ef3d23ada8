// `outline`, `source` and `symbol`, and what the index keeps out of a signature.
import { expect, test } from "bun:test";
import { extractSymbols } from "../../../lib/query/index/extract.ts";
import { limited } from "../../../lib/query/limit.ts";
import { asking } from "../../support/symbols.ts";

const ORDERS = `const LIMIT = 5;
export function total(a: number): number;
export function total(a: string): number;
export function total(a) {
  return 1;
}
@Service()
export class Orders<T> extends Base {
  private cache = new Map();
  @Log()
  async find(
    id: string, // the key
    deep = false,
  ): Promise<T> {
\treturn id;
  }
}
export const resetSurveyAction = async (id: string) => {};
export const deleteSurvey = () => {};
`;
const ask = await asking({ "src/orders.ts": ORDERS, "src/other.ts": "function find() {}", "src/bad.ts": "const = ;" });

test("an outline has each symbol in order, with its lines and signature", async () => {
  const { matches } = await ask("outline", "src/orders.ts");
  expect(
    matches.slice(0, 5).map((row) => [row.id, row.kind, row.line, row.end_line, row.exported, row.signature]),
  ).toEqual([
    ["src/orders.ts#LIMIT", "constant", 1, 1, false, "const LIMIT"],
    ["src/orders.ts#total", "function", 2, 6, true, "function total(a: number): number"],
    ["src/orders.ts#Orders", "class", 8, 17, true, "class Orders<T> extends Base"],
    ["src/orders.ts#Orders.cache", "field", 9, 9, false, "private cache = new Map(…)"],
    ["src/orders.ts#Orders.find", "method", 11, 16, true, "async find(id: string, deep = false): Promise<T>"],
  ]);
});

test("a folder gives its files' top level, and says which file did not parse", async () => {
  const { matches, caveats } = await ask("outline", "src");
  expect(matches.map(({ name }) => name)).toEqual([
    "LIMIT",
    "total",
    "Orders",
    "resetSurveyAction",
    "deleteSurvey",
    "find",
  ]);
  expect(caveats).toEqual([expect.stringContaining("src/bad.ts")]);
  expect(await ask("outline", "src/order.ts")).toMatchObject({ known: false, near: [{ file: "src/orders.ts" }, {}] });
});

test("source is the definition with its decorators, by any kind of name", async () => {
  const code = ORDERS.split("\n").slice(9, 16).join("\n");
  for (const name of [
    "Orders.find",
    "src/orders.ts#Orders.find",
    "src/orders.ts#find",
    "src/orders.ts:15",
    "Orders#find",
  ])
    expect((await ask("source", name)).matches.map(({ source }) => source)).toEqual([code]);
  expect((await ask("source", "Orders.find")).lines).toContain("\n\treturn id;\n");
});

test("the text of a long definition is bounded, and shows the line that was asked for", async () => {
  const body = Array.from({ length: 2000 }, (_, at) => `  step(${at + 2});`).join("\n");
  const { lines } = await (await asking({ "long.ts": `function long() {\n${body}\n}` }))("source", "long.ts:1500");
  expect([lines.split("\n").length < 310, lines.includes("step(1500)")]).toEqual([true, true]);
});

test("symbol finds methods and unexported names, and suggests a longer name first", async () => {
  expect((await ask("symbol", "find")).matches.map(({ id }) => id)).toEqual([
    "src/orders.ts#Orders.find",
    "src/other.ts#find",
  ]);
  expect((await ask("symbol", "resetSurvey")).near[0].name).toBe("resetSurveyAction");
});

test("CRLF and a byte order mark change no symbol", async () => {
  const symbolsOf = (text) => extractSymbols("a.ts", Buffer.from(text));
  expect(await symbolsOf(`\uFEFF${ORDERS.replaceAll("\n", "\r\n")}`)).toEqual(await symbolsOf(ORDERS));
});

test("no literal that could be a secret is kept", async () => {
  const code = `const key = "hunter2"; export function f(password = "hunter2", { token = 'hunter2' } = {}) {}
    class C { secret = "hunter2"; constructor(@Inject("hunter2") private p = "hunter2") {} } enum E { A = "hunter2" }
    const users = { "hunter2": 1 }; fetch("https://hooks.example.com/hunter2"); fetch("/a?key=hunter2");
    function g(options = { key: "hunter2" }) {}`;
  expect(JSON.stringify(await extractSymbols("a.ts", Buffer.from(code)))).not.toContain("hunter2");
});

test("a limit caps every list, with the whole counts beside them", () => {
  expect(limited({ reaches: { tests: [1, 2], mounts: [{ routes: [1, 2, 3] }] } }, 1)).toEqual({
    reaches: { tests: [1], tests_total: 2, mounts: [{ routes: [1], routes_total: 3 }], mounts_total: 1 },
  });
});
