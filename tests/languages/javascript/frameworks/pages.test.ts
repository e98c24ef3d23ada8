// Pages, from clients' routers and from file names. The samples' URLs are those that the real frameworks give.
import { expect, test } from "bun:test";
import { answer } from "../../../../lib/query/answer.ts";
import { codeLine } from "../../../support/code-line.ts";
import { gapLines, linked, mapOf, routeLines } from "../../../support/link.ts";
import * as samples from "./samples/pages.ts";

const pageLines = ({ pages }) => pages.map((page) => `${page.url} ${codeLine(page)}`);
const urls = ({ pages }) => pages.map(({ url }) => url);
const PAGE = "export default function Page() { return <p />; }";
const VUE = "<template><p /></template>";

const FLAT = [
  "/ Root > Page",
  "/:lang?/about Root > Page",
  "/files/* Root > Page",
  "/pots Root > Pots > Page",
  "/pots/:id Root > Pots > Page",
  "/pots/:id/edit Root > Page",
  "/rota Root > Staff > Page",
  "/shop Root > Page",
];
const RESOURCES = ["GET /api/water", "GET /feed.xml", "POST /api/water"];

test.each([
  [
    "REACT_OBJECTS",
    ["/app Frame > Home", "/app/seeds/:kind? Frame > Component", "/app/shed/:toolId Frame > Members > Tool"],
    [],
  ],
  [
    "REACT_ELEMENTS",
    [
      "/admin Admin > -",
      "/admin/staff/:id Admin > Staff",
      "/pots -",
      "/pots/:id Pot",
      "/privacy -",
      "/sale -",
      "/terms -",
    ],
    [],
  ],
  ["REMIX", FLAT, RESOURCES],
  [
    "FRAMEWORK_MODE",
    FLAT.toSpliced(3, 0, "/help Root > HelpFrame > Help", "/help/:topic Root > HelpFrame > Help"),
    RESOURCES,
  ],
  ["TANSTACK_CODE", ["/pots Page > Page", "/pots/$potId Page > Page"], []],
  [
    "VUE_ROUTER",
    [
      "/ signedIn > Home",
      "/kit signedIn > Shed > Tool",
      "/shed/:id(\\d+) signedIn > Shed > Tool",
      "/shed/loft signedIn > Shed > Home",
      "/tools signedIn > Shed > Tool",
    ],
    [],
  ],
  ["ANGULAR", ["/ Home", "/pots/:id Pot", "/staff/rota signedIn > Rota"], []],
  [
    "EXPO",
    ["/ Root > Tabs > Screen", "/pots/[id] Root > Screen", "/pots/[id] Root > Screen"],
    ["POST /pots/[id]/water"],
  ],
])("%s: pages with their layouts and guards", async (name, pages, routes) => {
  const map = await mapOf({ ...samples }[name]);
  expect([pageLines(map), routeLines(map), gapLines(map)]).toEqual([pages, routes, []]);
});

test("Astro: pages, Markdown and endpoints under the base", async () => {
  const map = await mapOf(samples.ASTRO);
  expect(urls(map)).toEqual(["/garden", "/garden/notes/soil", "/garden/pots/[...slug]"]);
  expect(map.routes.map((route) => `${route.method} ${route.url} ${codeLine(route)}`)).toEqual([
    "GET /garden/feed.xml onRequest > GET",
    "ALL /garden/feed.xml onRequest > ALL",
  ]);
});

test("TanStack Router: files' ids lose their layouts and groups, and their parameters match", async () => {
  const map = await mapOf(samples.TANSTACK_FILES);
  expect(urls(map)).toEqual(["/", "/about", "/files/$", "/pots", "/pots/$id/edit", "/rota"]);
  const { matches } = await answer(map, { kind: "route", text: "/pots/7/edit" });
  expect(matches).toMatchObject([{ file: "src/routes/pots_.$id.edit.tsx", params: { id: "7" } }]);
});

test("TanStack Start: server routes and server functions", async () => {
  const map = await mapOf({
    "routes/api.pots.ts": `import { createFileRoute } from "@tanstack/react-router";
      import { createServerFn } from "@tanstack/react-start";
      function signedIn() {}
      export const Route = createFileRoute("/api/pots")({ server: { middleware: [signedIn], handlers: { GET() {} } } });
      export const water = createServerFn({ method: "POST" }).middleware([signedIn]).handler(async () => {});`,
  });
  expect([urls(map), routeLines(map)]).toEqual([[], ["GET /api/pots"]]);
  expect(map.entry_points).toMatchObject([{ kind: "action", name: "water", guarded_by: [{ name: "signedIn" }] }]);
});

test("React Router 5: Switch, render, children and the project's own kind of route", async () => {
  const map = await mapOf({
    "Pots.jsx": "export default function Pots() { return <p />; }",
    "Private.jsx": `import { Route } from "react-router-dom";
      export const PrivateRoute = ({ component: Shown, ...rest }) => <Route {...rest} render={() => <Shown />} />;`,
    "App.jsx": `import { Redirect, Route, Switch } from "react-router-dom";
      import Pots from "./Pots";
      import { PrivateRoute } from "./Private";
      export const App = () => <Switch>
        <Route exact path={["/", "/home"]}><Pots /></Route>
        <Route path="/new" render={() => <Pots />} />
        <PrivateRoute path="/mine" component={Pots} />
        <Redirect from="/old" to="/" />
      </Switch>;`,
  });
  expect([pageLines(map), gapLines(map)]).toEqual([
    ["/ Pots", "/home Pots", "/mine PrivateRoute > Pots", "/new Pots"],
    [],
  ]);
});

test("routes, paths and parents that are not known are gaps", async () => {
  const map = await mapOf({
    "react.tsx": `import { useRoutes } from "react-router";
      export const App = ({ extra }) => useRoutes([{ path: window.shop, element: <p /> }, ...extra]);`,
    "lost.ts": `import { NgModule } from "@angular/core";
      import { RouterModule } from "@angular/router";
      class Rota {}
      @NgModule({ imports: [RouterModule.forChild([{ path: "rota", component: Rota }])] }) export class Lost {}`,
    "vue.ts": `import { createRouter } from "vue-router";
      import { routes } from "vue-router/auto-routes";
      createRouter({ routes });`,
  });
  expect(urls(map)).toEqual(["/?", "/?/rota"]);
  expect(gapLines(map)).toEqual([
    "lost.ts:4 no route was found that loads these, so their prefix is not known",
    "react.tsx:2 some of these routes could not be worked out: pages may be missing",
    "react.tsx:2 the path is known only at run time",
    "vue.ts:3 pages from vue-router/auto-routes are not listed",
  ]);
});

test("Angular: components, translated paths, and children that load themselves", async () => {
  const map = await mapOf({
    ...samples.ANGULAR,
    "pots.routes.ts": `import { Pot } from "./pot";
      export default [{ path: $localize\`:a path:clay\`, component: Pot }, { path: "", loadChildren: () => import("./pots.routes") }];`,
  });
  expect(map.components.map(({ name }) => name)).toEqual(["Home", "Pot", "Rota"]);
  expect(urls(map)).toEqual(["/", "/pots/clay", "/staff/rota"]);
  expect(gapLines(map).join()).toContain("nested too much");
});

test("Angular: routes that nothing gives to the router have no known prefix", async () => {
  const map = await mapOf({
    "shed.routes.ts": `import type { Routes } from "@angular/router";
      export const routes: Routes = [{ path: "shed", component: class Shed {} }];`,
  });
  expect([urls(map), map.gaps.length]).toEqual([["/?/shed"], 1]);
});

test("a router under a splat route is found through a wrapper's props and a lazy import", async () => {
  const map = await mapOf({
    "Admin.tsx": samples.REACT_ELEMENTS["Admin.tsx"],
    "App.tsx": `import { lazy } from "react";
      import { Route, Routes } from "react-router";
      const Guard = ({ route }) => <route.component />;
      const table = [{ path: "/admin/*", component: lazy(() => import("./Admin")) }];
      export const App = () => <Routes>{table.map((route) => <Route path={route.path} element={<Guard route={route} />} />)}</Routes>;`,
  });
  expect(pageLines(map)).toEqual(["/admin Guard > Admin > -", "/admin/staff/:id Guard > Admin > Staff"]);
});

test("a router that is made in a hook, and routes that are in no Switch", async () => {
  const map = await mapOf({
    "routes.tsx":
      'export const routesFor = (user) => [user ? { path: "/in", element: <p /> } : { path: "/out", element: <p /> }];',
    "App.tsx": `import { memo, useMemo } from "react";
      import { createHashRouter } from "react-router";
      import { routesFor } from "./routes";
      export const App = memo(({ user }) => useMemo(() => createHashRouter(routesFor(user)), [user]) && <p />);`,
    "Old.jsx": `import { Route } from "react-router-dom";
      export const Old = () => <div><Route path="/a" component={Old} /><Route path="/b" component={Old} /></div>;`,
  });
  expect(urls(map)).toEqual(["/a", "/b", "/in", "/out"]);
});

test("remix-flat-routes: a folder that ends in a plus adds to the URL", async () => {
  const paths = "pots+/_layout pots+/index pots+/$id_.edit pots+/__parts _staff+/rota/route _staff+/rota/table".split(
    " ",
  );
  const map = await mapOf({
    "package.json": { devDependencies: { "@remix-run/dev": "2", "remix-flat-routes": "0.6" } },
    ...Object.fromEntries(paths.map((path) => [`app/routes/${path}.tsx`, PAGE])),
  });
  expect(pageLines(map)).toEqual(["/pots Page > Page", "/pots/:id/edit Page > Page", "/rota Page"]);
});

test("Next.js: middleware by its matcher, layouts, wrappers and metadata routes", async () => {
  const files = {
    "package.json": { dependencies: { next: "15" } },
    "src/middleware.ts": 'export function middleware() {}\nexport const config = { matcher: ["/staff/:path*"] };',
    "src/app/layout.tsx": "export default function Root() { return <p />; }",
    "src/app/staff/layout.tsx": "function Staff() { return <p />; }\nexport default Staff;",
    "src/app/staff/[id]/page.tsx": PAGE,
    "src/app/staffroom/page.tsx": PAGE,
    "src/app/api/route.ts": 'import { withUser } from "auth";\nexport const GET = withUser(async () => {});',
    "src/app/(shop)/opengraph-image.tsx": PAGE,
    "src/app/manifest.ts": "export default function manifest() {}",
    "src/app/pots/robots.ts": "export default function robots() {}",
    "src/app/pots/sitemap.ts": "export function generateSitemaps() {}\nexport default function sitemap() {}",
  };
  const first = await linked(files);
  expect(pageLines(first.map)).toEqual(["/staff/[id] middleware > Root > Staff > Page", "/staffroom Root > Page"]);
  expect(first.map.routes.map((route) => `${route.url} ${codeLine(route)}`)).toEqual([
    "/api withUser > GET",
    "/manifest.webmanifest manifest",
    "/opengraph-image-12nzgn Page",
    "/pots/sitemap/[id].xml sitemap",
  ]);
  const matcher = String.raw`export default function gate() {} export const config = { matcher: "/((?!api|.*\\..*).*)" };`;
  const { map } = await linked({ ...files, "src/middleware.ts": matcher }, first);
  const guarded = [...map.pages, ...map.routes].filter(({ guarded_by }) => guarded_by?.[0].name === "gate");
  expect(guarded.map(({ url }) => url)).toEqual(["/staff/[id]", "/staffroom", "/opengraph-image-12nzgn"]);
});

test("Nuxt: script pages, named views, page meta, layouts and middleware", async () => {
  const map = await mapOf({
    "package.json": { dependencies: { nuxt: "4" } },
    "app/middleware/trace.global.ts": "export default function trace() {}",
    "app/middleware/signedIn.ts": "export default function signedIn() {}",
    "app/layouts/default.vue": VUE,
    "app/layouts/wide.vue": VUE,
    "app/pages/shed.vue": '<script setup>\ndefinePageMeta({ layout: "wide", middleware: ["signed-in"] });\n</script>',
    "app/pages/shed/loft.vue": VUE,
    "app/pages/shed/loft@side.vue": VUE,
    "app/pages/drawn.ts": "export default function drawn() {}",
    "app/pages/moved.vue": '<script setup>\ndefinePageMeta({ path: "/here/:id", layout: false });\n</script>',
    "server/api/pots.get.prerender.ts": "export default defineEventHandler(() => 1);",
  });
  expect(pageLines(map)).toEqual([
    "/drawn trace > default > drawn",
    "/here/:id trace > moved",
    "/shed trace > signedIn > wide > shed",
    "/shed/loft trace > signedIn > wide > shed > loft",
  ]);
  expect(routeLines(map)).toEqual(["GET /api/pots"]);
});

test("a component that only links is no router's file, and a router that is not read is a gap", async () => {
  const { sources, map } = await linked({
    "package.json": { dependencies: { wouter: "3" } },
    "Nav.tsx": 'import { Link } from "react-router";\nexport const Nav = () => <Link to="/pots" />;',
  });
  expect(sources.byPath.get("Nav.tsx").outline.frameworks).toBeUndefined();
  expect(gapLines(map)).toEqual(["package.json:null uses wouter, whose pages are not read"]);
});
