// `query explain`: the line behind each part of a URL, and each guard.
import { expect, test } from "bun:test";
import { asking } from "../support/symbols.ts";

async function partsOf(files, request) {
  const { matches } = await (await asking(files))("explain", request);
  return matches[0].parts.map(({ text, file, line, from }) => `${text} ${file}:${line} ${from}`);
}

test("mounts, a constant and guards", async () => {
  const ask = await asking({
    "paths.ts": `// The API.\nexport const BASE = "/api";\n`,
    "pots.ts": `import { Router } from "express";\nexport const pots = Router();\npots.get("/:id", (req, res) => res.end());\n`,
    "app.ts": `import express from "express";
import { BASE } from "./paths";
import { pots } from "./pots";
const signedIn = (req, res, next) => (req.user ? next() : res.sendStatus(401));
const app = express();
app.use(BASE + "/pots", signedIn, pots);
app.listen(1);
`,
  });
  const { matches, lines } = await ask("explain", "GET /api/pots/7");
  expect(lines).toContain("    /api   paths.ts:2\n    /pots  app.ts:6\n    /:id   pots.ts:3\n");
  expect(matches[0].guards).toMatchObject([{ name: "signedIn", file: "app.ts", line: 6, access: "protected" }]);
  expect((await ask("route", "GET /api/pots/7")).matches[0].parts).toBeUndefined();
  expect((await ask("explain", "GET /api/pot")).matches).toEqual([]);
});

test("the annotations of a controller and its method", async () => {
  const files = {
    "Api.java": `import org.springframework.web.bind.annotation.*;
@RestController
@RequestMapping("/pots")
class Api {
  @GetMapping("/{id}/seeds")
  void seeds() {}
}`,
  };
  expect(await partsOf(files, "GET /pots/1/seeds")).toEqual(["/pots Api.java:3 code", "/{id}/seeds Api.java:5 code"]);
});

test("the blocks around a resource", async () => {
  const files = {
    Gemfile: `gem "rails"\n`,
    "config/routes.rb": `Rails.application.routes.draw do
  namespace :api do
    resources :pots do
      resources :seeds, only: :show
    end
  end
end
`,
  };
  expect(await partsOf(files, "GET /api/pots/1/seeds/2")).toEqual([
    "/api config/routes.rb:2 code",
    "/pots/:pot_id config/routes.rb:3 code",
    "/seeds/:id config/routes.rb:4 code",
  ]);
});

test("a file's path, under a base path", async () => {
  const files = {
    "package.json": { dependencies: { next: "15" } },
    "next.config.js": `module.exports = {\n  basePath: "/shop",\n};\n`,
    "app/pots/[id]/route.ts": "export function GET() {}\n",
  };
  expect(await partsOf(files, "GET /shop/pots/1")).toEqual([
    "/shop next.config.js:2 setting",
    "/pots/[id] app/pots/[id]/route.ts:1 path",
  ]);
});
