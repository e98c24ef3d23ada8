// What is read from one file.
import { expect, test } from "bun:test";
import { extractFacts } from "../../lib/languages/extract.ts";

const factsOf = (path, text) => extractFacts(path, Buffer.from(text));
const outlineOf = async (path, text) => (await factsOf(path, text)).outline;

test("exported types and symbols have their lines, after text that is not ASCII", async () => {
  const { types, symbols } = await outlineOf(
    "a.ts",
    `// 주문 모델 🛒
export interface Cart {}
type Hidden = 1;
type Local = 2;
export { type Local as Shown };
export const enum Size { S }
export default abstract class Base {}
export const { a, b: [c] } = x, make = () => {};
export async function load() {}`,
  );
  expect(types).toEqual([
    ["Cart", "interface", 2],
    ["Shown", "type", 4],
    ["Size", "enum", 6],
    ["Base", "class", 7],
  ]);
  expect(symbols.map(([name, kind]) => `${kind} ${name}`)).toEqual([
    "constant a",
    "constant c",
    "function make",
    "function load",
  ]);
});

test("components are functions, arrows, classes and wrapped ones, and not constants or handlers", async () => {
  const { components } = await outlineOf(
    "user-card.tsx",
    `export function Plain() { return <p />; }
export const Arrow = () => <p />;
export class Old extends React.Component { render() { return <p />; } }
export const Wrapped = memo(forwardRef((props, ref) => <p />));
export const FILTER_KEYS = [];
export const GET = () => new ImageResponse(<p />);
export const Context = createContext(null);
export const useThing = () => <p />;
export default () => <p />;`,
  );
  expect(components.map(([name]) => name)).toEqual(["Plain", "Arrow", "Old", "Wrapped", "UserCard"]);
});

test.each(["vue", "svelte", "astro"])("a .%s file is a component by its name", async (extension) => {
  expect((await outlineOf(`src/NavBar.${extension}`, "<p></p>")).components).toEqual([["NavBar", 1]]);
});

test("JavaScript's variables, and whether each has a default", async () => {
  const { env } = await outlineOf(
    "a.ts",
    `const a = process.env.A, b = Number(process.env["B"]) || 1;
const { C, D = "x" } = process.env;
if (import.meta.env.E || other) Deno.env.get("F") ?? "y";
process.env.WRITTEN = "1"; // process.env.COMMENTED`,
  );
  expect(env.map(([name, , hasDefault]) => name + (hasDefault ? "=" : ""))).toEqual(["A", "B=", "C", "D=", "E", "F="]);
});

test("Python's classes, functions and variables", async () => {
  const { types, symbols, env } = await outlineOf(
    "a.py",
    `import os
KEY = os.environ["A"] + os.getenv("B", "x") + (os.environ.get("C") or "y")
class Settings(BaseSettings):
    host: str
    port: int = 1
def _hidden(): pass
async def shown(): pass
`,
  );
  expect(types).toEqual([["Settings", "class", 3]]);
  expect(symbols.map(([name]) => name)).toEqual(["KEY", "shown"]);
  expect(env.map(([name, , hasDefault]) => name + (hasDefault ? "=" : ""))).toEqual(["A", "B=", "C=", "HOST", "PORT="]);
});

test.each([
  "def f():\n    with (\n        a as b,\n        c,\n    ):\n        x\n        y\n",
  "with a() as (b, c):\n    pass\n",
  "x = 20.\n\f\n",
  "match x:\n    case Empty():\n        pass\n",
  "y = [a for a, *b in x]\n",
  "def f():\n    yield\n",
  "if a:\n    b() \\\n\nc = 1\n",
  "try:\n    x\nexcept KeyError, errors.Other:\n    pass\n",
  'x = t"{a} isn\'t"\n',
])("valid Python is no gap: %j", async (code) => {
  expect(await outlineOf("a.py", `${code}class After: pass\n`)).toMatchObject({
    types: [["After", "class", expect.any(Number)]],
  });
  expect((await outlineOf("a.py", code)).gaps).toBeUndefined();
});

test.each([
  ["a.ts", 'const ok = 1;\nconst token = "hunter2-hunter2" oops;'],
  ["a.py", "ok = 1\ndef broken(:\n"],
  ["a.prisma", "model A {\n id Int = =\n}"],
])("a syntax error in %s is a gap with its line, and quotes nothing", async (path, text) => {
  const { gaps } = await outlineOf(path, text);
  expect(gaps).toEqual([[2, expect.stringContaining("syntax error")]]);
  expect(gaps[0][1]).not.toContain("hunter2");
});

test.each([
  ["config.ts", 'export default { jwtSecret: "hunter2", db: process.env.DB ?? "hunter2", url: "pg://u:hunter2@h" };'],
  ["settings.py", 'import os\nSECRET_KEY = "hunter2"\nDB = os.getenv("DB", "hunter2")\n'],
  ["package.json", '{"scripts": {"go": "API_TOKEN=hunter2 run https://u:hunter2@host"}}'],
])("no secret and no variable's default is kept from %s", async (path, text) => {
  expect(JSON.stringify(await factsOf(path, text))).not.toContain("hunter2");
});

test("pyproject.toml gives a package", async () => {
  const toml = '[project]\nname = "shop"\ndependencies = ["fastapi>=0.1"]\n[project.scripts]\nserve = "shop:main"\n';
  expect((await outlineOf("pyproject.toml", toml)).package).toMatchObject({
    name: "shop",
    scripts: { serve: "shop:main" },
    dependencies: { fastapi: ">=0.1" },
  });
});

test("a minified bundle's routes are not the project's", async () => {
  const bundle = `require("express")().get("/x",()=>{});${"a();".repeat(6000)}`;
  expect((await outlineOf("bundle.js", bundle)).frameworks).toBeUndefined();
});

test.each([
  ["a.ts", 'const { env: all } = process; "A" in process.env; all.B;', "A B"],
  ["a.ts", 'import { env } from "cloudflare:workers"; env.A;', "A"],
  ["a.py", 'import os\nNAME = "A"\nos.environ[NAME]\nos.getenv(default="x", key="B")\n', "A B="],
  [
    "a.py",
    'class Base(BaseSettings):\n  model_config = dict(env_prefix="x_")\nclass Live(Base):\n  b: int = 1\n',
    "X_B=",
  ],
])("variables that are read less directly: %s %j", async (path, text, names) => {
  const { env } = await outlineOf(path, text);
  expect(env.map(([name, , hasDefault]) => name + (hasDefault ? "=" : ""))).toEqual(names.split(" "));
});

test("a computed name is a gap, except in test code", async () => {
  expect((await outlineOf("a.ts", "process.env[name];")).gaps).toHaveLength(1);
  expect((await outlineOf("tests/a.ts", "process.env[name];")).gaps).toBeUndefined();
});
