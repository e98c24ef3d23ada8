// Imports that a plain reading of `import` and tsconfig.json would lose.
import { describe, expect, test } from "bun:test";
import { gapLines, linked, mapOf } from "../../support/link.ts";

const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, "export const a = 1;"]));

/** What a file imports. The project must have no gaps. */
async function targets(file, files) {
  const map = await mapOf(files);
  expect(gapLines(map)).toEqual([]);
  return map.imports.find((row) => row.file === file)?.targets ?? [];
}

describe("an alias", () => {
  const helper = "const at = (...parts) => path.resolve(__dirname, ...parts);";
  const resolver = { plugins: [["module-resolver", { alias: { kit: "./src/kit" } }]] };
  const mapper = { moduleNameMapper: { "\\.css$": "<rootDir>/stub.js", "^kit/(.*)$": "<rootDir>/src/kit/$1" } };
  test.each([
    ["vite.config.ts", 'export default { resolve: { alias: { kit: "/src/kit" } } };'],
    [
      "vite.config.ts",
      `${helper} export default () => ({ resolve: { alias: [{ find: "kit", replacement: at("src", "kit") }] } });`,
    ],
    [
      "vite.config.mts",
      'export default { resolve: { alias: [{ find: /^kit\\//, replacement: __dirname + "/src/kit/" }] } };',
    ],
    [
      "vitest.config.js",
      'const alias = { kit: new URL("src/kit", import.meta.url).pathname }; export default { test: { alias } };',
    ],
    [
      "build/webpack.base.js",
      'const root = path.join(__dirname, ".."); exports.resolve = { alias: { kit: `${root}/src/kit` } };',
    ],
    ["webpack.config.js", 'module.exports = { resolve: { modules: [path.resolve("src"), "node_modules"] } };'],
    ["next.config.js", 'exports.webpack = (c) => { c.resolve.alias["kit"] = path.join(process.cwd(), "src/kit"); };'],
    [
      "vue.config.js",
      `${helper} exports.chainWebpack = (c) => c.resolve.alias.set("x", at("x")).set("kit", at("src/kit"));`,
    ],
    [
      "rollup.config.js",
      'export default { plugins: [alias({ entries: [{ find: "kit", replacement: "./src/kit" }] })] };',
    ],
    ["svelte.config.js", 'export default { kit: { alias: { "kit/*": "src/kit/*" } } };'],
    ["nuxt.config.ts", 'export default defineNuxtConfig({ alias: { kit: "~~/src/kit" } });'],
    ["babel.config.js", 'module.exports = { plugins: [["module-resolver", { root: ["./src"] }]] };'],
    ["babel.config.js", `module.exports = ${JSON.stringify(resolver)};`],
    [".babelrc", resolver],
    [".swcrc", { jsc: { baseUrl: "./src", paths: { "kit/*": ["kit/*"] } } }],
    [".swcrc", { jsc: { baseUrl: "src" } }],
    [
      "config/aliases.js",
      'const DIRS = { src: path.join(__dirname, "../src") }; module.exports = { kit: `${DIRS.src}/kit` };',
    ],
    ["gatsby-node.js", 'set({ resolve: { alias: Object.assign({}, dev && { kit: "./src/kit" }) } });'],
    [
      "electron.vite.config.js",
      'export default { a: { alias: { kit: "./main" } }, b: { alias: { kit: "./src/kit" } } };',
    ],
    ["jest.config.js", `module.exports = ${JSON.stringify(mapper)};`],
    ["jest.config.js", 'exports.moduleNameMapper = { "^(app|kit)/(.*)$": "<rootDir>/src/$1/$2" };'],
    ["package.json", { jest: mapper }],
    ["package.json", { _moduleAliases: { kit: "src/kit" } }],
    ["src/setup.js", 'require("module-alias").addAliases({ kit: __dirname + "/kit" });'],
    ["deno.jsonc", '// Tools.\n{ "imports": { "kit/": "./src/kit/" } }'],
    ["import_map.json", { imports: { "kit/saw": "./src/kit/saw.js" } }],
    ["src/kit/deno.json", { name: "kit", exports: { "./saw": "./saw.js" } }],
  ])("from %s: %j", async (path, config) => {
    const files = {
      "package.json": {},
      ...empty("src/kit/saw.js"),
      "src/main.js": 'import "kit/saw";',
      [path]: config,
    };
    expect(await targets("src/main.js", files)).toEqual(["src/kit/saw.js"]);
  });

  test("holds for its own app", async () => {
    const app = (dir) => ({
      [`${dir}/vite.config.js`]: 'export default { resolve: { alias: { "@": "./src" } } };',
      [`${dir}/src/main.js`]: 'import "@/saw";',
      ...empty(`${dir}/src/saw.js`),
    });
    const files = { "package.json": {}, ...app("admin"), ...app("shop") };
    expect(await targets("shop/src/main.js", files)).toEqual(["shop/src/saw.js"]);
  });

  test("to a mock holds only for tests, and one to a package is no gap", async () => {
    const files = {
      "package.json": {
        jest: { moduleNameMapper: { "^ky$": "<rootDir>/__mocks__/ky.js" } },
        alias: { react: "preact" },
      },
      ...empty("__mocks__/ky.js"),
      "a.js": 'import "ky"; import "react";',
      "a.test.js": 'import "ky";',
    };
    expect([await targets("a.js", files), await targets("a.test.js", files)]).toEqual([[], ["__mocks__/ky.js"]]);
  });

  test("whose target is not known is a gap", async () => {
    const config = "export default { resolve: { alias: { kit: process.env.KIT } } };";
    const map = await mapOf({ "vite.config.js": config, "a.js": 'import "kit/saw";\nimport "@/saw";' });
    expect(map.gaps.map(({ file, line }) => `${file}:${line}`)).toEqual(["a.js:1", "a.js:2"]);
  });

  test("comes from the referenced project that includes the file", async () => {
    const project = (dir) => ({
      include: [`../${dir}/**/*.ts`],
      compilerOptions: { paths: { "@/*": [`../${dir}/*`] } },
    });
    const files = {
      "tsconfig.json": { files: [], references: [{ path: "./ts/tsconfig.a.json" }, { path: "./ts/tsconfig.b.json" }] },
      "ts/tsconfig.a.json": project("a"),
      "ts/tsconfig.b.json": project("b"),
      ...empty("a/saw.ts", "b/saw.ts"),
      "b/main.ts": 'import "@/saw";',
    };
    expect(await targets("b/main.ts", files)).toEqual(["b/saw.ts"]);
  });
});

describe("a file is loaded", () => {
  const [saw, axe, deep] = ["kit/saw.ts", "kit/axe.js", "kit/old/awl.ts"];
  test.each([
    ['let a: import("./kit/saw").A;', [saw]],
    ['interface I { all: typeof import("./kit/saw") }', [saw]],
    ['declare module "./kit/saw" {}', [saw]],
    ['/** @param {import("./kit/saw").A} a */', [saw]],
    ['const header = `/** @type {import("./kit/saw").A} */`;', []],
    ['/**\n * @import {\n *   A } from "./kit/saw"\n */', [saw]],
    ['/**\n * @example\n * { import("./kit/saw") }\n */ // import("./kit/axe")', []],
    ['/// <reference path="kit/saw.ts" />', [saw]],
    ['import.meta.glob(["./kit/**/*", "!**/axe.js"]);', [deep, saw]],
    ['import.meta.glob("/kit/*.{js,ts}");', [axe, saw]],
    ['require.context("./kit", true, /\\.ts$/);', [deep, saw]],
    ['require.context("./kit", false);', [axe, saw]],
    ["import(`./kit/${name}.ts`);", [saw]],
    ['require("./kit/" + name);', [axe, saw]],
    ['import(old ? "./kit/axe" : "./kit/saw");', [axe, saw]],
    ['const load = createRequire(import.meta.url); load("./kit/axe");', [axe]],
    ["import(name); require(`${dir}/saw`);", []],
    ['const dir = path.join(__dirname, "kit"); require(path.join(dir, "saw"));', [saw]],
    ['require.resolve("./kit/saw"); import.meta.resolve("./kit/axe.js");', [axe, saw]],
    ['new Worker(new URL("kit/saw.js", import.meta.url));', [saw]],
    ['new Worker("./kit/axe.js");', [axe]],
    ['run({ file: path.resolve(import.meta.dirname, "kit/axe.js") });', [axe]],
    ['new URL("./kit", import.meta.url); new URL("./made.js", import.meta.url); new URL("kit/axe.js", origin);', []],
    ['import "worker-loader!./kit/saw?inline"; vi.mock("./kit/axe");', [axe, saw]],
    ['await vi\n.importActual<object>("./kit/saw");', [saw]],
    ['(jest as any).requireActual("./kit/saw");', [saw]],
    ['jest.createMockFromModule("./kit/saw"); jest.dontMock("./kit/axe");', [axe, saw]],
    ['proxyquire("./kit/saw", {});', [saw]],
    ['define("main", ["exports", "jquery", "./kit/saw", "kit/axe"], function () {});', [axe, saw]],
    ['require(["kit/axe"], start);', [axe]],
    ['define("kit/axe", function () {}); shop.define(["./kit/saw"]);', []],
  ])("by %j", async (code, wanted) => {
    expect(await targets("main.ts", { ...empty(saw, axe, deep), "main.ts": code })).toEqual(wanted);
  });

  test.each([
    [
      "a.mdx",
      '# Kit\n\n```js\nimport "./kit/axe";\n```\n\nimport {\n  a,\n} from "./kit/saw"\n\nimport duties are high',
    ],
    ["a.vue", '<script src="./kit/saw.ts"></script>'],
    ["a.astro", '---\n---\n<script>\nimport "./kit/saw";\n</script>'],
  ])("by %s", async (path, text) => {
    expect(await targets(path, { ...empty(saw, axe), [path]: text })).toEqual([saw]);
  });

  test("for each platform, where the project has several", async () => {
    const files = { ...empty("map.ts", "map.web.ts", "pin/index.ios.ts"), "a.ts": 'import "./map"; import "./pin";' };
    const native = { ...files, "package.json": { dependencies: { "react-native": "1" } } };
    expect(await targets("a.ts", native)).toEqual(["map.ts", "map.web.ts", "pin/index.ios.ts"]);
    expect((await mapOf(files)).imports[0].targets).toEqual(["map.ts"]);
  });

  test.each([
    ["gen/saw.js", { "kit/tsconfig.json": { compilerOptions: { outDir: "gen", rootDir: "code" } } }, "kit/code/saw.ts"],
    ["dist/esm/saw.js", {}, "kit/src/saw.ts"],
  ])("from the source of %s, which is not built", async (built, config, source) => {
    const files = { "kit/package.json": {}, ...config, ...empty(source), "kit/saw.js": `require("./${built}");` };
    expect(await targets("kit/saw.js", files)).toEqual([source]);
  });

  test("not by a pattern that could take for ever, which is a gap", async () => {
    const map = await mapOf({
      ...empty(`kit/${"a".repeat(80)}.ts`),
      "a.js": 'require.context("./kit", true, /(a+)+b/);',
    });
    expect(gapLines(map)).toEqual([expect.stringMatching(/^a\.js:1 .*pattern/)]);
  });
});

test("no secret, code or plain element is kept as an import or an alias", async () => {
  const { sources } = await linked({
    "app.config.tsx": `export const alias = { password: "hidden", db: "pg://u:hidden@host/db" };
      new Worker("const key = 'hidden.';", { eval: true }); new URL("./a.js?key=hidden", import.meta.url); <aside />;`,
  });
  const kept = JSON.stringify([sources.files[0].outline, sources.wiringOf("app.config.tsx").imports]);
  expect(kept).toContain("./a.js");
  expect(kept).not.toMatch(/hidden|aside/);
});

describe("auto-imports", () => {
  const files = {
    "nuxt.config.ts": `export default defineNuxtConfig({ imports: { dirs: ["more/**"] },
      components: [{ path: "~/parts", prefix: "My", pathPrefix: false }, "~/components"] });`,
    "app/components/base/BaseCard.vue": "",
    "app/components/shop/cart/index.vue": "",
    "app/parts/deep/Knob.vue": "",
    "app/composables/index.ts": 'export * from "./deep/cart";',
    "app/composables/deep/cart.ts": "export const useCart = () => 1;",
    "app/utils/to-price.ts": "export default () => 1;",
    "app/more/x/y.ts": "export type Money = 1;",
    "layers/base/nuxt.config.ts": "export default defineNuxtConfig({});",
    "layers/base/utils/slug.ts": "export const slug = 1;",
    "server/utils/db.ts": "export const db = 1;",
  };
  test.each([
    [
      "<template><base-card /><LazyShopCart /></template>",
      ["app/components/base/BaseCard.vue", "app/components/shop/cart/index.vue"],
    ],
    ['<template><MyKnob :at="toPrice(a.slug)" /></template>', ["app/parts/deep/Knob.vue", "app/utils/to-price.ts"]],
    ['<script lang="ts">const a: Money = useCart(db);</script>', ["app/composables/deep/cart.ts", "app/more/x/y.ts"]],
    ['<script>import { slug } from "#imports";</script>', ["layers/base/utils/slug.ts"]],
    ["<script>const slug = (useCart) => useCart();</script>\n<template>{{ slug }}<!-- <BaseCard /> --></template>", []],
  ])("of %j", async (page, wanted) => {
    expect(await targets("app/pages/a.vue", { ...files, "app/pages/a.vue": page })).toEqual(wanted);
  });

  test("of the server", async () => {
    expect(await targets("server/api/a.ts", { ...files, "server/api/a.ts": "db();" })).toEqual(["server/utils/db.ts"]);
  });

  test("of Vite's plugins, and none without them", async () => {
    const app = { "src/components/a/Card.vue": "", ...empty("src/use/a.ts"), "src/App.vue": "<Card>{{ a }}</Card>" };
    const config = `import C from "unplugin-vue-components/vite"; import A from "unplugin-auto-import/vite";
      export default { plugins: [C(), A({ dirs: ["src/use"] })] };`;
    const wanted = ["src/components/a/Card.vue", "src/use/a.ts"];
    expect(await targets("src/App.vue", { ...app, "vite.config.ts": config })).toEqual(wanted);
    expect(await targets("src/App.vue", app)).toEqual([]);
  });
});

test.each([
  'export default { resolve: { alias: Object.fromEntries(names.map((name) => [name, "/src/" + name])) } };',
  'const alias = {}; for (const name of names) alias[name] = "/src/" + name; export default { resolve: { alias } };',
])("aliases that are computed are a gap: %s", async (config) => {
  expect(gapLines(await mapOf({ "vite.config.js": config }))).toEqual([
    expect.stringContaining("aliases are computed"),
  ]);
});

test("Deno's types for an import, and Python's imports by a constant or a dotted string", async () => {
  const deno = { "a.ts": '// @ts-types="./b.d.ts"\nimport { a } from "./b.js";', ...empty("b.js", "b.d.ts") };
  expect(await targets("a.ts", deno)).toEqual(["b.d.ts", "b.js"]);
  const python = { "a.py": 'KILN = "b"\nimport_module(KILN)\nimport_string("c.Glaze")', "b.py": "", "c.py": "" };
  expect(await targets("a.py", python)).toEqual(["b.py", "c.py"]);
});

test("webpack runs in its package's folder, wherever its configs are", async () => {
  const config = 'module.exports = { resolve: { alias: { kit: path.join(process.cwd(), "src/kit") } } };';
  const files = {
    "package.json": {},
    "dev/webpack/webpack.prod.js": config,
    "a.js": 'import "kit/b";',
    ...empty("src/kit/b.js"),
  };
  expect(await targets("a.js", files)).toEqual(["src/kit/b.js"]);
});

test("output leads to the sources of the config that builds it, not of one that inherits its outDir", async () => {
  const inherits = { extends: "../tsconfig.json" };
  const files = {
    ...empty("src/cli.ts", "tests/cli.ts", "docs/cli.ts"),
    "tsconfig.json": { compilerOptions: { outDir: "dist" } },
    "docs/tsconfig.json": inherits,
    "tests/tsconfig.json": inherits,
    "bin.mjs": 'import "./dist/cli.js";',
  };
  expect(await targets("bin.mjs", files)).toEqual(["src/cli.ts"]);
});

test.each([
  ["workspace:@shed/kit@*", ["kit/index.ts"]],
  ["workspace:../kit", ["kit/index.ts"]],
  ["workspace:kit", ["kit/index.ts"]],
  ["file:../kit", ["kit/index.ts"]],
  ["link:../kit/", ["kit/index.ts"]],
  ["npm:@shed/kit@*", ["kit/index.ts"]],
  ["npm:@shed/kit@1.0.0", []],
])("a dependency that is renamed by %s", async (range, wanted) => {
  const files = {
    ...empty("kit/index.ts"),
    "package.json": {},
    "kit/package.json": { name: "@shed/kit" },
    "app/package.json": { name: "app", dependencies: { tools: range } },
    "app/main.ts": 'import "tools";',
  };
  expect(await targets("app/main.ts", files)).toEqual(wanted);
});

describe("a Python subpackage that is named like a library", () => {
  const files = { "shop/__init__.py": "", "shop/views.py": "from graphql import execute", "shop/graphql/types.py": "" };
  test("does not hide the library that it imports", async () => {
    const urls = 'from django.urls import path\nfrom .graphql import execute\nurlpatterns = [path("q/", execute)]';
    const wrapper = { "shop/graphql/__init__.py": "from graphql import execute", "shop/urls.py": urls };
    expect(await targets("shop/views.py", { ...files, ...wrapper, "shop/wsgi.py": "" })).toEqual([]);
  });

  test("does not hide a dependency", async () => {
    const declared = { "shop/graphql/__init__.py": "", "pyproject.toml": '[project]\ndependencies = ["graphql"]' };
    expect(await targets("shop/views.py", { ...files, ...declared })).toEqual([]);
  });

  test("is itself where it imports its own modules by that name", async () => {
    const own = { "shop/graphql/__init__.py": "from graphql import types" };
    expect(await targets("shop/views.py", { ...files, ...own })).toEqual(["shop/graphql/__init__.py"]);
  });
});

test("a root folder's declarations for a dependency are not that dependency", async () => {
  const files = {
    ...empty("vitest.d.ts", "shapes.d.ts"),
    ".swcrc": { jsc: { baseUrl: "." } },
    "package.json": { devDependencies: { vitest: "4" } },
    "main.ts": 'import "vitest"; import type { a } from "shapes";',
  };
  expect(await targets("main.ts", files)).toEqual(["shapes.d.ts"]);
});
