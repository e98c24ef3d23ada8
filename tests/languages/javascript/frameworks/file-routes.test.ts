// Frameworks that route by file name.
import { expect, test } from "bun:test";
import { gapLines, mapOf, routeLines, routesOf } from "../../../support/link.ts";

const NEXT = { dependencies: { next: "15" } };
const GET = "export function GET() {}";
const PAGE = "export default function Page() { return <p />; }";
const urls = ({ pages }) => pages.map(({ url }) => url);

test("Next.js: groups, slots, private folders, interception and catch-alls", async () => {
  const map = await mapOf({
    "package.json": NEXT,
    "app/page.tsx": PAGE,
    "app/(shop)/@aside/cart/page.tsx": PAGE,
    "app/feed/(..)photo/[id]/page.tsx": PAGE,
    "app/_parts/page.tsx": PAGE,
    "app/api/(staff)/shifts/route.ts": GET,
    "app/api/%5Fping/[[...rest]]/route.ts": GET,
    "lib/route.ts": GET,
    "pages/_app.tsx": PAGE,
    "pages/blog/index.tsx": PAGE,
    "pages/api/[id].ts": "export default () => {};",
  });
  expect(urls(map)).toEqual(["/", "/blog", "/cart", "/photo/[id]"]);
  expect(routeLines(map)).toEqual(["ALL /api/[id]", "GET /api/_ping/[[...rest]]", "GET /api/shifts"]);
});

test("Next.js: handlers that are wrapped, destructured, renamed or passed on through an alias", async () => {
  const routes = await routesOf({
    "package.json": NEXT,
    "tsconfig.json": '{ /* note */ "compilerOptions": { "paths": { "@/*": ["./*"] }, } }',
    "app/a/route.ts": `export const GET = withAuth(() => {}); export const { POST, other } = handlers;
const h = () => {}; export { h as PUT };\n// export function DELETE() {}`,
    "app/b/route.ts": 'export * from "@/app/a/route";',
    "app/c/route.ts": 'export { GET as HEAD } from "../a/route.js";',
  });
  expect(routes).toEqual(["GET /a", "GET /b", "HEAD /c", "POST /a", "POST /b", "PUT /a", "PUT /b"]);
});

test("Next.js: each app of a monorepo has its own basePath", async () => {
  const app = (name, config) => ({
    [`apps/${name}/package.json`]: NEXT,
    [`apps/${name}/next.config.mjs`]: config,
    [`apps/${name}/src/app/${name}/route.ts`]: GET,
  });
  const map = await mapOf({
    ...app("docs", 'import wrap from "plugin"; const base = "/manual"; export default wrap({ basePath: base });'),
    ...app("shop", "export default { basePath: process.env.BASE };"),
  });
  expect(routeLines(map)).toEqual(["GET /manual/docs", "GET /shop"]);
  expect(gapLines(map)).toEqual([expect.stringContaining("basePath is shown with the default of BASE")]);
});

test("SvelteKit: pages, endpoints, actions and the base path", async () => {
  const map = await mapOf({
    "svelte.config.js": 'export default { kit: { paths: { base: "/app" } } };',
    "src/routes/(site)/[slug]/+page.svelte": "<p />",
    "src/routes/(site)/[slug]/+page.server.ts": "export const actions = {};",
    "src/routes/[x+2e]well-known/+server.ts": `${GET}\nexport const fallback = GET;`,
  });
  expect(urls(map)).toEqual(["/app/[slug]"]);
  expect(routeLines(map)).toEqual(["ALL /app/.well-known", "GET /app/.well-known", "POST /app/[slug]"]);
});

test("Nuxt: pages, and handlers with the method in their name", async () => {
  const handler = "export default defineEventHandler(() => {});";
  const map = await mapOf({
    "nuxt.config.ts": "export default defineNuxtConfig({});",
    "app/pages/users/[id].vue": "<template />",
    "server/api/users/index.post.ts": handler,
    "server/routes/feed.xml.ts": handler,
    "server/utils/db.ts": handler,
  });
  expect(urls(map)).toEqual(["/users/[id]"]);
  expect(routeLines(map)).toEqual(["ALL /feed.xml", "POST /api/users"]);
});

test("Nuxt: the base URL inside its auto-imported wrapper", async () => {
  const config = 'export default defineNuxtConfig({ app: { baseURL: "/shop/" } });';
  expect(urls(await mapOf({ "nuxt.config.ts": config, "pages/index.vue": "<template />" }))).toEqual(["/shop"]);
});

test("Nuxt: a layer is under its app's base, and the pages folder can be renamed", async () => {
  const map = await mapOf({
    "nuxt.config.ts": 'export default defineNuxtConfig({ app: { baseURL: "/b/" }, dir: { pages: "views" } });',
    "views/home.vue": "",
    "layers/shop/nuxt.config.ts": "",
    "layers/shop/server/api/cart.get.ts": "",
  });
  expect([routeLines(map), urls(map)]).toEqual([["GET /b/api/cart"], ["/b/home"]]);
});

test("Next.js: a base path that is set under a condition has a gap", async () => {
  const config = 'const config = {}; if (process.env.CI) config.basePath = "/b"; module.exports = config;';
  const map = await mapOf({ "next.config.js": config, "pages/a.tsx": PAGE });
  expect([urls(map), gapLines(map)]).toEqual([["/b/a"], [expect.stringContaining("may be another")]]);
});
