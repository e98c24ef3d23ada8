// Small applications for the routers of pages. Each one runs under its real framework.

const view = (name) => `export default function ${name}() { return <p />; }`;
const VUE = "<template><p /></template>";
const LOADER = "export const loader = () => null;";
const each = (content, paths) => Object.fromEntries(paths.split(/\s+/).map((path) => [path, content]));

export const REACT_OBJECTS = {
  "src/paths.ts": 'export const PATHS = { shed: "shed", tool: ":toolId" } as const;',
  "src/Home.tsx": view("Home"),
  "src/Tool.tsx": view("Tool"),
  "src/Seeds.tsx": "export function Component() { return <p />; }",
  "src/Frame.tsx": "export const Frame = () => <main />;\nexport const Members = ({ children }) => <>{children}</>;",
  "src/shed.tsx": `import { lazy } from "react";
    import { Members } from "./Frame";
    import { PATHS } from "./paths";
    const Tool = lazy(() => import("./Tool"));
    export const shed = [{ path: PATHS.shed, children: [{ path: PATHS.tool, element: <Members><Tool /></Members> }] }];`,
  "src/main.tsx": `import { createMemoryRouter, Navigate } from "react-router";
    import { Frame } from "./Frame";
    import Home from "./Home";
    import { shed } from "./shed";
    export const router = createMemoryRouter([
      { path: "/", element: <Frame />, children: [
        { index: true, Component: Home },
        ...shed,
        { path: "/seeds/:kind?", lazy: () => import("./Seeds") },
        { path: "old", element: <Navigate to="/" /> },
      ] },
    ], { basename: "/app", initialEntries: ["/app"] });`,
};

export const REACT_ELEMENTS = {
  "Pot.tsx": view("Pot"),
  "Admin.tsx": `import { Route, Routes } from "react-router";
    const Staff = () => <i>staff</i>;
    export default function Admin() {
      return <div><Routes><Route index element={<i>admin</i>} /><Route path="staff/:id" element={<Staff />} /></Routes></div>;
    }`,
  "App.tsx": `import { Route, Routes } from "react-router";
    import Admin from "./Admin";
    import Pot from "./Pot";
    const legal = ["terms", "privacy"].map((name) => <Route key={name} path={name} element={<p />} />);
    export function App({ open }) {
      return (
        <Routes>
          <Route path="/pots"><Route index element={<p />} /><Route path=":id" element={<Pot />} /></Route>
          {open && <Route path="/sale" element={<p />} />}
          <>{legal}</>
          <Route path="/admin/*" element={<Admin />} />
        </Routes>
      );
    }`,
};

const FLAT_ROUTES = {
  "app/root.tsx": view("Root"),
  ...each(
    view("Page"),
    `app/routes/_index.tsx app/routes/pots._index.tsx app/routes/pots.$id.tsx app/routes/pots_.$id.edit.tsx
    app/routes/_staff.rota.tsx app/routes/($lang).about.tsx app/routes/files.$.tsx app/routes/shop/route.tsx app/routes/shop/cart.tsx`,
  ),
  "app/routes/pots.tsx": view("Pots"),
  "app/routes/_staff.tsx": view("Staff"),
  "app/routes/feed[.]xml.ts": LOADER,
  "app/routes/api.water.ts": `${LOADER}\nexport async function action() {}`,
};

export const REMIX = { "package.json": { devDependencies: { "@remix-run/dev": "2" } }, ...FLAT_ROUTES };

export const FRAMEWORK_MODE = {
  "package.json": { devDependencies: { "@react-router/dev": "7" } },
  ...FLAT_ROUTES,
  ...each(view("Help"), "app/help/home.tsx app/help/topic.tsx"),
  "app/help/frame.tsx": view("HelpFrame"),
  "app/routes.ts": `import { index, layout, prefix, route } from "@react-router/dev/routes";
    import { flatRoutes } from "@react-router/fs-routes";
    export default [
      ...prefix("help", [layout("help/frame.tsx", [index("help/home.tsx"), route(":topic", "./help/topic.tsx")])]),
      ...(await flatRoutes()),
    ];`,
};

const fileRoute = (id) => `import { createFileRoute } from "@tanstack/react-router";
  export const Route = createFileRoute("${id}")({ component: Page });
  function Page() { return <p />; }`;

export const TANSTACK_FILES = {
  "src/routes/__root.tsx": `import { createRootRoute } from "@tanstack/react-router";
    export const Route = createRootRoute({ component: function Root() { return <p />; } });`,
  "src/routes/index.tsx": fileRoute("/"),
  "src/routes/_staff.tsx": fileRoute("/_staff"),
  "src/routes/_staff/rota.tsx": fileRoute("/_staff/rota"),
  "src/routes/pots.tsx": fileRoute("/pots"),
  "src/routes/pots.index.tsx": fileRoute("/pots/"),
  "src/routes/pots_.$id.edit.tsx": fileRoute("/pots_/$id/edit"),
  "src/routes/(info)/about.tsx": fileRoute("/(info)/about"),
  "src/routes/files.$.tsx": fileRoute("/files/$"),
};

export const TANSTACK_CODE = {
  "main.tsx": `import { createRootRoute, createRoute, createRouter } from "@tanstack/react-router";
    const Page = () => <p />;
    const root = createRootRoute();
    const staff = createRoute({ getParentRoute: () => root, id: "staff", component: Page });
    const pots = createRoute({ getParentRoute: () => staff, path: "/pots", component: Page });
    const list = createRoute({ getParentRoute: () => pots, path: "/", component: Page });
    const pot = createRoute({ getParentRoute: () => pots, path: "/$potId", component: Page });
    export const router = createRouter({ routeTree: root.addChildren([staff.addChildren([pots.addChildren([list, pot])])]) });`,
};

export const VUE_ROUTER = {
  ...each(VUE, "Shed.vue Tool.vue Home.vue"),
  "shed.js": `import Shed from "./Shed.vue";
    export default { path: "/shed", name: "shed", component: Shed, children: [
      { path: "", redirect: "/" },
      { path: ":id(\\\\d+)", component: () => import("./Tool.vue") },
      { path: "/tools", alias: "/kit", component: () => import("./Tool.vue") },
    ] };`,
  "router.js": `import { createMemoryHistory, createRouter } from "vue-router";
    import Home from "./Home.vue";
    import shed from "./shed.js";
    function signedIn() {}
    export const router = createRouter({ history: createMemoryHistory(), routes: [{ path: "/", component: Home }, shed] });
    router.beforeEach(signedIn);
    router.addRoute("shed", { path: "loft", component: Home });`,
};

const component = (name) => `import { Component } from "@angular/core";
  @Component({ template: "" }) export class ${name} {}`;

export const ANGULAR = {
  "home.ts": component("Home"),
  "pot.ts": component("Pot"),
  "rota.ts": component("Rota"),
  "paths.ts": 'export enum Paths { Pots = "pots" }\nexport const signedIn = () => true;',
  "pots.routes.ts": `export default [{ path: ":id", loadComponent: () => import("./pot").then((m) => m.Pot) }];`,
  "staff.module.ts": `import { NgModule } from "@angular/core";
    import { RouterModule } from "@angular/router";
    import { Rota } from "./rota";
    @NgModule({ imports: [RouterModule.forChild([{ path: "rota", component: Rota }])] }) class StaffRouting {}
    @NgModule({ imports: [StaffRouting] }) export class StaffModule {}`,
  "app.config.ts": `import { provideRouter, type Routes } from "@angular/router";
    import { Home } from "./home";
    import { Paths, signedIn } from "./paths";
    const routes: Routes = [
      { path: "", component: Home, pathMatch: "full" },
      { path: Paths.Pots, loadChildren: () => import("./pots.routes") },
      { path: "staff", canActivate: [signedIn], loadChildren: () => import("./staff.module").then((m) => m.StaffModule) },
      { path: "chat", outlet: "side", component: Home },
      { path: "**", redirectTo: "" },
    ];
    export const providers = [provideRouter(routes)];`,
};

export const ASTRO = {
  "package.json": { type: "module", dependencies: { astro: "5" } },
  "astro.config.mjs": 'export default { base: "/garden", output: "server" };',
  ...each(
    "<p>pot</p>",
    "src/pages/index.astro src/pages/pots/[...slug].astro src/pages/_draft.astro src/pages/notes/soil.md",
  ),
  "src/pages/feed.xml.ts": "export const GET = () => new Response();\nexport const ALL = GET;",
  "src/middleware.ts": "export const onRequest = (_, next) => next();",
};

export const EXPO = {
  "package.json": { dependencies: { "expo-router": "4" } },
  ...each(
    view("Screen"),
    "src/app/(tabs)/index.tsx src/app/pots/[id].tsx src/app/pots/[id].web.tsx src/app/+not-found.tsx",
  ),
  "src/app/_layout.tsx": view("Root"),
  "src/app/(tabs)/_layout.tsx": view("Tabs"),
  "src/app/pots/[id]/water+api.ts": "export function POST() {}",
};
