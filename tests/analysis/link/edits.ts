// Random edits to a project whose files depend on each other in every way that the linker follows.
import fc from "fast-check";

const EXPRESS = 'import express, { Router } from "express";';
const router = (path) => `${EXPRESS} import { P } from "@/prefix"; export const r = Router().get(\`\${P}${path}\`, h);`;
const alias = (dir) => JSON.stringify({ compilerOptions: { paths: { "@/*": [`./${dir}/*`] } } });
const routers = [router("/x"), router("/y"), 'export * from "./b";', "export const broken = (;", "export type T = 1;"];
const prefixes = ["/one", "/two"].map((prefix) => `export const P = "${prefix}";`);

/** Each path, and the contents that it may have. The first of each makes the starting project. */
export const VERSIONS = {
  "package.json": ['{"name":"app","dependencies":{"next":"15"}}', '{"name":"app"}'],
  "tsconfig.json": [alias("src"), alias("alt"), '{"extends":"./base.json"}'],
  "base.json": [alias("alt"), alias("src"), "{}"],
  "config.json": ['{"base":"/one"}', '{"base":"/two"}', "{"],
  "next.config.js": ["module.exports = {};", 'module.exports = { basePath: require("./src/prefix").P };'],
  "src/prefix.ts": [...prefixes, 'export { P } from "../alt/prefix";', "export const P = process.env.P;"],
  "src/prefix/index.ts": prefixes.toReversed(),
  "alt/prefix.ts": prefixes.toReversed(),
  "src/a.ts": routers,
  "src/b.ts": routers.slice(1),
  "src/b.js": routers,
  "src/index.ts": ['export * from "./a";', 'export { r } from "./b";', 'export * from "./index"; export * from "./b";'],
  "server.ts": [
    `${EXPRESS} import { r } from "./src"; express().use("/api", r);`,
    `${EXPRESS} import { r } from "@/a"; export const make = () => express().use(r);`,
    `${EXPRESS} import { r } from "./src"; import c from "./config.json"; import "./src/uses"; express().use(c.base, r);`,
    "",
  ],
  "app/api/route.ts": ['export * from "@/handlers";', "\nexport function PUT() {}"],
  "app/(g)/[id]/page.tsx": ['import { P } from "@/prefix"; export default () => <p>{P}</p>;'],
  "src/handlers.ts": ["export function GET() {}", "\n\nexport function GET() {}", "export const POST = process.env.X;"],
  "src/env.ts": ["export const need = (name) => process.env[name];", "export const need = (name) => name;"],
  "src/port.ts": ['import { need } from "@/env"; need("PORT");', 'import { need } from "./env"; need("HOST", 1);'],
  "db/user.prisma": ["model User {\n posts Post[]\n}", "model User {\n id Int\n}"],
  "db/post.prisma": ["model Post {\n id Int\n}", "enum Post {\n A\n}"],
  "py/main.py": [
    "from fastapi import FastAPI\nfrom shop import BASE, router\nFastAPI().include_router(router, prefix=BASE)\n",
  ],
  "py/shop/__init__.py": ['from .cart import *\nBASE = "/v3"\n', 'from .cart import router\nBASE = "/v4"\n', ""],
  "py/shop/cart.py": [
    'from fastapi import APIRouter\nrouter = APIRouter()\n@router.get("/t")\ndef t(): pass\n',
    "x = 1\n",
  ],
  "src/주문 1.ts": ["export const a = 1;", 'export * from "./a";'],
  "src/grows.ts": ["", "export const more = 1;", 'export { P } from "./prefix";'].map(
    (more) => `import "./env"; ${more}`,
  ),
  "src/grown.ts": ['import { P, more } from "./grows";'],
  "src/uses.ts": ['import { r, P } from "./주문 1"; import "./index";', 'import * as all from "./index";'],
  "메모 1.md": ["a", "b"],
  // Test files, and a plugin whose framework is known only from its neighbours.
  "e2e/mock.js": ["const x = 1;", 'const express = require("express");', 'import "koa"; import "../src/a";'],
  "src/a.test.ts": ['import { r } from "./a";', `${EXPRESS} express().get("/test", h);`],
  "plugins/users.js": ['module.exports = async (app) => { app.get("/users", async () => []); };', ""],
  "plugins/main.js": ['require("fastify")().get("/ping", async () => 1);', 'require("restify");'],
  // Manifests.
  "packages/ui/package.json": ['{"name":"@acme/ui"}', '{"name":"@acme/ui","main":"other.ts"}', '{"name":"ui"}', "{"],
  "libs/pyproject.toml": ['[project]\nname = "shared"\n', "[project"],
  "libs/shared/api.py": ["x = 1\n", "from shop import router as x\n"],
  "py/job.py": ["from shared.api import x\n", "\nimport shop.cart\n"],
  // Files that shadow each other.
  "packages/ui/src/index.ts": ['export * from "./button";', "export const button = 1;"],
  "packages/ui/src.ts": ["export const button = 2;"],
  "packages/ui/other.ts": ['export { button } from "./src/button";'],
  "packages/ui/src/button.ts": ["export const button = 1;", "\nexport const button = 1;", "export const link = 1;"],
  "py/shop.py": ['BASE = "/v5"\n'],
  "src/view.ts": ['import { button } from "@acme/ui";', 'import "./gone";', '\nimport "./gone";'],
  "app/notes.txt": [""],
  "native/Main.kt": [""],
  // Build tools, and imports that depend on what a folder holds.
  "vite.config.js": ["src", "alt"].map((dir) => `export default { resolve: { alias: { kit: "./${dir}" } } };`),
  "src/all.ts": ['import "kit/prefix"; import.meta.glob("./prefix/*.ts");', "import(`../alt/${name}.ts`);"],
  "site/nuxt.config.ts": ["defineNuxtConfig({});", 'defineNuxtConfig({ srcDir: "app" });'],
  "site/pages/index.vue": ["<template><Card>{{ price }}</Card></template>"],
  "site/components/Card.vue": [""],
  "site/utils/money.ts": ["export const price = 1;", "export const cost = 1;", 'export * from "../../src/prefix";'],
};

export const START = Object.fromEntries(Object.entries(VERSIONS).map(([path, [first]]) => [path, first]));

const path = fc.constantFrom(...Object.keys(VERSIONS));

/** One write, deletion or rename, or a blank line at a file's end, which changes none of its facts. */
export const edit = fc.oneof(
  {
    weight: 4,
    arbitrary: path.chain((write) =>
      fc.record({ write: fc.constant(write), text: fc.constantFrom(...VERSIONS[write]) }),
    ),
  },
  { weight: 2, arbitrary: fc.record({ remove: path }) },
  { weight: 1, arbitrary: fc.record({ remove: path, to: path }) },
  { weight: 1, arbitrary: fc.record({ pad: path }) },
);

/** The files after an edit. */
export function applied(files, { write, text, remove, to, pad }) {
  if (pad in files) return { ...files, [pad]: `${files[pad]}\n` };
  const { [remove]: moved, ...rest } = files;
  return { ...rest, ...(write && { [write]: text }), ...(to && moved !== undefined && { [to]: moved }) };
}
