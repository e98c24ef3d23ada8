// References in JavaScript and TypeScript are resolved, not matched by name.
import { describe, expect, test } from "bun:test";
import { asking, callersIn } from "../../support/symbols.ts";

describe("functions", () => {
  test("aliases, barrels, namespaces and default exports lead to the definition, and namesakes do not", async () => {
    const files = {
      "lib/water.ts": "export function water() {}\nexport default water;",
      "lib/index.ts":
        'export { water as pour } from "./water"; export * as garden from "./water"; export * from "./water";',
      "other.ts": "export function water() {}\nexport const own = () => water();",
      "a.ts": 'import { pour as p } from "./lib"; export const a = () => p();',
      "b.ts": 'import * as lib from "./lib"; export function b() { lib.garden.water(); }',
      "c.ts": 'import sprinkle from "./lib/water"; sprinkle();',
      "d.ts": 'export async function d() { const { water } = await import("./lib");\nwater(); }',
      "shadow.ts": 'import { water } from "./lib"; export function s(water) { water(); { const water = 1; } }',
      "unused.ts": 'import { water } from "./lib";',
    };
    expect(await callersIn(files, "lib/water.ts#water")).toEqual([
      "a.ts#a call",
      "b.ts#b call",
      "c.ts call",
      "d.ts#d call",
      "d.ts#d reference",
    ]);
  });

  test("JSX, decorators, tagged templates and `new` are calls; values and types are not", async () => {
    const files = {
      "x.ts": "export function X() {}",
      "use.tsx": `import { X } from "./x";
        export const jsx = () => <X></X>;
        export const tag = X\`a\`;
        export const made = new X();
        @X export class Decorated {}
        export class Holder { field = X(); }
        export const passed = [1].map(X);
        export type Of = typeof X;
        export const keys = { X: 1, other: <a X="1" /> };`,
    };
    expect(await callersIn(files, "X")).toEqual(
      ["Decorated call", "Holder.field call", "Of type", "jsx call", "made call", "passed reference", "tag call"].map(
        (row) => `use.tsx#${row}`,
      ),
    );
  });

  test("CommonJS in each of its forms", async () => {
    const files = {
      "one.js": "function sow() {}\nmodule.exports = { sow, reap() {} };",
      "two.js":
        "function Bed() {}\nBed.prototype.dig = function () { this.rake(); };\nBed.prototype.rake = function () {};\nmodule.exports = Bed;",
      "index.js": 'module.exports.one = require("./one");',
      "use.js": `const { one } = require("./index"); const Bed = require("./two"); const { reap: cut } = require("./one");
        exports.run = () => { one.sow(); cut(); new Bed().dig(); };`,
    };
    for (const name of ["sow", "reap", "Bed.dig", "Bed"])
      expect(await callersIn(files, name)).toContain("use.js#run call");
    expect(await callersIn(files, "Bed.rake")).toEqual(["two.js#Bed.dig call"]);
  });

  test("cycles of re-exports, bases, aliases and variables end", async () => {
    const files = {
      "a.ts":
        'export * from "./b"; export { x } from "./b"; export class A extends B { m() { this.gone(); } } import { B } from "./b";',
      "b.ts":
        'export * from "./a"; export { x } from "./a"; import { A, x } from "./a"; export class B extends A {} x.m();',
      "c.ts": "type T = U; type U = T; const p = q, q = p; export function f(t: T) { t.m(); p.m(); return f(t).m(); }",
    };
    expect(await callersIn(files, "A.m")).toEqual(["b.ts call?", "c.ts#f call?"]);
  });

  test("what Nuxt imports by itself", async () => {
    const files = {
      "package.json": { dependencies: { nuxt: "3" } },
      "nuxt.config.ts": "export default defineNuxtConfig({});",
      "composables/price.ts": "export const usePrice = () => 1;",
      "components/shop/Tag.vue": "<template><b /></template>",
      "app.vue": "<script setup>\nusePrice();\n</script>\n<template><ShopTag /></template>",
    };
    for (const name of ["usePrice", "Tag"]) expect(await callersIn(files, name)).toEqual(["app.vue#app call"]);
  });

  test("the scripts and templates of Vue and Svelte", async () => {
    const files = {
      "price.ts": "export const price = (n) => n;",
      "Tag.vue":
        '<script setup>\nimport { price } from "./price";\n</script>\n<template><b :title="price(1)">price</b></template>',
      "List.svelte":
        '<script>\nimport Tag from "./Tag.vue";\nimport { price } from "./price";\nprice(2);\n</script>\n<Tag />',
    };
    expect(await callersIn(files, "price")).toEqual(["List.svelte#List call", "Tag.vue#Tag call"]);
    expect(await callersIn(files, "Tag")).toEqual(["List.svelte#List call"]);
  });

  test("what a component's markup spreads is used", async () => {
    const files = {
      "look.ts": "export function look() {}",
      "Pot.svelte": '<script>\nimport { look } from "./look";\n</script>\n<b {...look()} />',
    };
    expect(await callersIn(files, "look")).toEqual(["Pot.svelte#Pot call"]);
  });
});

describe("methods", () => {
  const classes = `export class Pump { start() {} static make(): Promise<Pump> {} }
    export class Motor { start() {} }
    export class Shed<T> { take(): T {} each(visit: (item: T) => void) {} }
    export function get<T>(type: new () => T): T {}`;
  const usedBy = (code) =>
    callersIn(
      {
        "parts.ts": classes,
        "use.ts": `import { Pump, Motor, Shed, get } from "./parts"; import { inject } from "di"; ${code}`,
      },
      "Pump.start",
    );

  test.each([
    "class U { constructor(private p: Pump) {} run() { this.p.start(); } }",
    "class U { p = inject(Pump); run() { this.p?.start(); } }",
    "class U { p; constructor() { this.p = new Pump(); } run() { this.p.start(); } }",
    "class U extends Pump { run() { super.start(); } }",
    "class U extends Shed<Pump> { run() { this.take().start(); } }",
    "class U { async run() { (await Pump.make()).start(); } }",
    "class U { run() { Pump.make().then((p) => p.start()); } }",
    "class U { run({ p }: { p: Pump | null }) { p.start(); } }",
    "type Deps = { p: Pump }; class U { run({ p }: Pick<Deps, 'p'>) { p.start(); } }",
    "class U { run(all: Pump[]) { all.filter(Boolean).forEach((p) => p.start()); } }",
    "class U { run(all: Map<string, Pump>) { all.get('a').start(); } }",
    "class U { run(shed: Shed<Pump>) { shed.each((p) => p.start()); } }",
    "class U { run(p: unknown) { if (p instanceof Pump) p.start(); } }",
    "type Task = { go: (p: Pump) => void }; function add<T extends Task>(t: T) {} class U { run() { add({ go: (p) => p.start() }); } }",
    "interface Task { go(p: Pump): void } class U { run() { const t: Task = { go(p) { p.start(); } }; } }",
    "declare global { interface Window { pump: Pump } } class U { run() { window.pump.start(); } }",
    "class U { run() { get(Pump).start(); } }",
    "const made = () => ({ p: new Pump() }); class U { run() { let p; p = made().p; p.start(); } }",
  ])("a receiver is known in %s", async (code) => expect(await usedBy(code)).toEqual(["use.ts#U.run call"]));

  test.each([
    "new Motor().start();",
    "class U extends Pump { start() {} run() { this.start(); } }",
    'import { Timer } from "clock"; function f(t: Timer<Pump>, s: string) { t.start(); s.start(); }',
  ])("another method is meant in %s", async (code) => expect(await usedBy(code)).toEqual([]));

  test("a call through an interface, a base class or an untyped receiver is possible", async () => {
    const files = {
      "a.ts": `export interface Store { load(): void }
        export abstract class Base { abstract load(): void }
        export class Disk extends Base { load() {} }
        export class Unrelated { load() {} }
        export const byInterface = (s: Store) => s.load();
        export const byBase = (s: Base) => s.load();
        export const untyped = (s) => s.load();`,
      "a.py": "def f(x):\n    x.load()\n",
    };
    expect(await callersIn(files, "Disk.load")).toEqual([
      "a.ts#byBase call?",
      "a.ts#byInterface call?",
      "a.ts#untyped call?",
    ]);
    expect(await callersIn(files, "Unrelated.load")).not.toContain("a.ts#byBase call?");
    expect(await callersIn(files, "Store.load")).toContain("a.ts#byInterface call");
  });
});

test("a name with several definitions answers for each, and callees give each target's place", async () => {
  const ask = await asking({
    "a.ts": "export function run() {}\nexport function main() {\n  run();\n}",
    "b.ts": "function run() {}\nrun();",
  });
  expect((await ask("callers", "run")).matches).toEqual([
    { target: "a.ts#run", file: "a.ts", line: 3, in: "a.ts#main", use: "call" },
    { target: "b.ts#run", file: "b.ts", line: 2, in: "b.ts", use: "call" },
  ]);
  expect((await ask("callees", "a.ts:3")).matches).toMatchObject([{ target: "a.ts#run", line: 3, target_line: 1 }]);
  expect((await ask("callers", "mian")).near).toMatchObject([{ id: "a.ts#main" }]);
});

test("a constructor is called by making a subclass that inherits it", async () => {
  const files = {
    "a.py": `class Base:\n  def __init__(self): pass\nclass Kid(Base): pass\nclass Own(Kid):\n  def __init__(self): pass
def kid(): return Kid()\ndef own(): return Own()\n`,
    "b.ts": "class Root { constructor() {} }\nclass Leaf extends Root {}\nfunction leaf() { return new Leaf(); }",
  };
  expect(await callersIn(files, "Base.__init__")).toEqual(["a.py#kid call"]);
  expect(await callersIn(files, "Root.constructor")).toEqual(["b.ts#leaf call"]);
});

test("a namespace's member is no use of the default export, which `path#default` names", async () => {
  const files = {
    "a.ts": "export default function main() {}\nexport function other() {}",
    "b.ts": 'import * as a from "./a";\nfunction one() { a.other(); }\nfunction two() { a.default(); }',
  };
  expect(await callersIn(files, "a.ts#default")).toEqual(["b.ts#two call"]);
});

test("a Python module that is passed whole possibly gives any of its names", async () => {
  const files = {
    "app/__init__.py": "",
    "app/jobs.py": "def mail(): pass\ndef other(): pass\n",
    "app/run.py": "from app import jobs\ndef run(name): getattr(jobs, name)()\ndef plain(): jobs.other()\n",
  };
  expect(await callersIn(files, "mail")).toEqual(["app/run.py#run reference?"]);
});

test("a heading is found by any text, and is not said to have no uses", async () => {
  const ask = await asking({ "a.md": "# C# and F#: v1.2\n", "b.md": "[a](a.md)" });
  const { targets, lines } = await ask("callers", "C# and F#: v1.2");
  expect(targets).toHaveLength(1);
  expect(lines).toContain("query importers");
});
