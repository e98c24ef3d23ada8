// Renaming a variable, a parameter or a function changes no route.
import { expect, test } from "bun:test";
import { gapLines, linked, mapOf, routeLines } from "../../support/link.ts";

const SERVER = `import express from "express";
export const ROOT = express();
export const PART = express.Router();
ROOT.use("/v1", PART);`;
const POTS = 'export function ADD(PARAM) { PARAM.get("/pots", (req, res) => res.end()); }';

const NAMINGS = [
  { ROOT: "app", PART: "router", PARAM: "router", ADD: "registerRoutes", MAKE: "createApp" },
  { ROOT: "kiln", PART: "shelf", PARAM: "board", ADD: "stack", MAKE: "fire" },
];

function spelt(files, naming) {
  const spell = (text) => text.replace(/\b(?:ROOT|PART|PARAM|ADD|MAKE)\b/g, (name) => naming[name]);
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, spell(text)]));
}

test.each([
  ["a parameter that is given routes is a router", { "server.js": SERVER, "pots.js": POTS }, ["GET /?/pots"]],
  [
    "a callback of a package passes a router on",
    {
      "server.js": SERVER,
      "pots.js": POTS,
      "main.js": `import { ready } from "clay"; import { PART } from "./server.js"; import { ADD } from "./pots.js";
        ready(() => ADD(PART));`,
    },
    ["GET /v1/pots"],
  ],
  [
    "an exported function passes it on through a helper and a barrel",
    {
      "server.js": SERVER,
      "pots.js": POTS,
      "index.js": 'export * from "./pots.js";',
      "helper.js": 'import { ADD as fill } from "./index.js"; export function pass(given) { fill(given); }',
      "main.js": `import { PART } from "./server.js"; import { pass } from "./helper.js";
        export function boot() { pass(PART); }`,
    },
    ["GET /v1/pots"],
  ],
  [
    "a module is required where it is called",
    {
      "server.js": SERVER,
      "pots.js": 'module.exports = (PARAM) => { PARAM.get("/pots", (req, res) => res.end()); };',
      "main.js": 'exports.boot = () => require("./pots.js")(require("./server.js").PART);',
    },
    ["GET /v1/pots"],
  ],
  [
    "the caller of a factory holds its settings",
    {
      "make.js": `import express from "express";
        export function MAKE({ base = "/api" } = {}) { const ROOT = express(); ROOT.get(base + "/pots", h); return ROOT; }`,
      "main.js": 'import { MAKE } from "./make.js"; export const boot = () => MAKE({ base: "/v2" });',
    },
    ["GET /v2/pots"],
  ],
  [
    "a caller that passes nothing known takes no route away",
    {
      "server.js": SERVER,
      "pots.js": POTS,
      "main.js":
        'import { held } from "clay"; import { ADD as fill } from "./pots.js"; export const boot = () => fill(held());',
    },
    ["GET /?/pots"],
  ],
  [
    "Python's parameter is a router too",
    {
      "main.py": "from fastapi import FastAPI\nROOT = FastAPI()",
      "pots.py": 'def ADD(PARAM):\n    @PARAM.get("/pots")\n    def pots():\n        pass',
      "boot.py": "from main import ROOT\nfrom pots import ADD\ndef boot():\n    ADD(ROOT)",
    },
    ["GET /pots"],
  ],
])("%s", async (_, files, routes) => {
  const [usual, unusual] = await Promise.all(NAMINGS.map((naming) => mapOf(spelt(files, naming))));
  expect([routeLines(usual), routeLines(unusual)]).toEqual([routes, routes]);
  expect(gapLines(unusual)).toEqual(gapLines(usual));
});

test("a caller that is added later, and is no entry file, is found by an update", async () => {
  const files = spelt({ "server.js": SERVER, "pots.js": POTS }, NAMINGS[1]);
  const main =
    'import { shelf } from "./server.js"; import { stack } from "./pots.js"; export const boot = () => stack(shelf);';
  const before = await linked({ ...files, "main.js": "export const boot = () => {};" });
  const after = await linked({ ...files, "main.js": main }, before);
  expect([routeLines(before.map), routeLines(after.map)]).toEqual([["GET /?/pots"], ["GET /v1/pots"]]);
});
