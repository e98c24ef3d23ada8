// The HTML map, in a real browser.

import { afterAll, beforeAll, describe, expect, test } from "bun:test";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { openProject } from "../../lib/base/io/project.ts";
import { languages } from "../../lib/languages/list.ts";
import { documentOptions } from "../../lib/patch/io/output.ts";
import { renderDocument } from "../../lib/render/document.ts";
import { mapped, succeed } from "../support/map.ts";
import { project, write } from "../support/project.ts";
import { largeMap, manifest, mapWith } from "./maps.ts";

const executablePath = ["chromium", "chromium-browser", "google-chrome"].map((name) => Bun.which(name)).find(Boolean);
if (!executablePath) console.warn("Chromium is not installed, so the HTML map is not tested in a browser.");

const MARKUP = "</title></script><img src=x onerror=alert(1)> &amp; {{mark}} $& **b**";
const FILES = {
  "package.json": { name: MARKUP, description: MARKUP, dependencies: { next: "15" } },
  "app/api/orders/route.ts": "export const GET = () => 1;\nexport const POST = () => 1;\n",
  "app/api/users/route.ts": "export const GET = () => 1;\n",
  "db.prisma": "model User {\n id Int @id\n orders Order[]\n}\nmodel Order {\n userId Int\n user User\n}\n",
  'lib/<b onclick="x">/<u>.ts': "export type Odd = 1;\n",
  [`lib/${"주문".normalize("NFD")} 목록.ts`]: "export type Order = 1;\n",
};

test("ten times the map makes a page about ten times the size", async () => {
  const options = await documentOptions(languages, await openProject({ root: project() }), {}, "html");
  const [small, large] = await Promise.all([200, 2000].map((size) => renderDocument(largeMap(size), options)));
  expect(large).toContain("src/users/users1999.ts");
  expect(large.length / small.length).toBeWithin(8, 12);
});

test("each field links to its own place, and text that only looks like one to none", async () => {
  const options = await documentOptions(
    languages,
    await openProject({ root: project() }),
    { links: "https://x.test" },
    "html",
  );
  const headings = [5, 9].map((line) => ({ name: `Part, ${line}`, depth: 2, line }));
  const map = mapWith({
    files: ["AGENTS.md", "a,  b: c.ts", "package.json"],
    documents: [{ file: "AGENTS.md", title: "Guide", headings, links: [] }],
    types: [{ name: "Odd", kind: "type", file: "a,  b: c.ts", line: 3 }],
    config: { packages: [manifest("package.json", { scripts: { dev: "serve localhost:3000" } })], tsconfig: [] },
  });
  const page = await renderDocument(map, { ...options, sections: ["overview,types,documents,config"] });
  expect(
    [...page.matchAll(/<a href="https:\/\/x.test\/(.*?)">(.*?)<\/a>/g)].map(([, to, text]) => `${text} ${to}`),
  ).toEqual([
    "AGENTS.md AGENTS.md",
    "a,  b: c.ts a%2C%20%20b%3A%20c.ts",
    "type Odd:3 a%2C%20%20b%3A%20c.ts#L3",
    "AGENTS.md AGENTS.md",
    "Part, 5:5 AGENTS.md#L5",
    "Part, 9:9 AGENTS.md#L9",
    "package.json package.json",
    "package.json package.json",
  ]);
});

describe.skipIf(!executablePath)("in Chromium", () => {
  let browser;
  let url;
  let largeUrl;
  beforeAll(async () => {
    const root = await mapped(FILES);
    await succeed(root, ["render", "--format", "html", "--output", "map.html"]);
    url = pathToFileURL(join(root, "map.html")).href;
    const large = largeMap(150);
    large.types.push({ name: "Deep", kind: "type", file: `src/${"long_name".repeat(12)}/a.ts`, line: 1 });
    large.models[0].relations.push({ name: "last", model: "admin149", many: false });
    large.models[0].fields.push("last");
    write(root, {
      "large.html": await renderDocument(
        large,
        await documentOptions(languages, await openProject({ root }), {}, "html"),
      ),
    });
    largeUrl = url.replace("map.html", "large.html");
    browser = await chromium.launch({ executablePath });
  }, 120_000);
  afterAll(() => browser?.close());

  async function open(options, address = url) {
    const page = await browser.newPage(options);
    const events = [];
    page.on("request", (request) => events.push(request.url()));
    for (const kind of ["pageerror", "dialog", "console"]) page.on(kind, () => events.push(kind));
    await page.goto(address);
    return { page, events };
  }
  const visible = (page, selector) => page.locator(`${selector}:visible`).allTextContents();

  test("the project's text stays text, and nothing else is loaded", async () => {
    const { page, events } = await open();
    expect(await page.title()).toBe(`Project map: ${MARKUP}`);
    expect(await page.textContent("#summary")).toBe(MARKUP);
    expect(await page.locator("#types tbody tr").first().textContent()).toBe('lib/<b onclick="x">/<u>.ts type Odd:1\n');
    expect(await page.locator("img, u, strong, [onclick]").count()).toBe(0);
    expect(events).toEqual([url]);
  });

  test("a place is a link to its line, and a box to its row", async () => {
    const { page } = await open();
    const targets = (selector) =>
      page.locator(selector).evaluateAll((all) => all.map((each) => each.getAttribute("href")));
    expect((await targets("#routes a"))[1]).toMatch(/^vscode:\/\/file\/.*\/repo\/app\/api\/orders\/route\.ts:2$/);
    expect((await targets("#types a"))[1]).toEndWith("/lib/%3Cb%20onclick%3D%22x%22%3E/%3Cu%3E.ts:1");
    expect((await targets("#models svg a")).sort()).toEqual(["#model-Order", "#model-User"]);
    expect(await page.locator("#models path title").allTextContents()).toEqual(["Order → User: user"]);
  });

  test("a narrow window needs no sideways scrolling", async () => {
    const { page } = await open({ viewport: { width: 360, height: 700 } });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  });

  test("the contents lead to each section", async () => {
    const { page } = await open({ viewport: { width: 1000, height: 300 } });
    const targets = await page.locator("nav a").evaluateAll((links) => links.map(({ hash }) => hash.slice(1)));
    expect(targets).toEqual(await page.locator("section").evaluateAll((all) => all.map(({ id }) => id)));
    await page.click('nav a[href="#types"]');
    expect((await page.locator("#types h2").boundingBox()).y).toBeWithin(40, 100);
  });

  test("the tree folds, even without scripts", async () => {
    const { page } = await open({ javaScriptEnabled: false });
    expect(await visible(page, "#tree p")).toEqual(["db.prisma", "package.json"]);
    await page.click("summary:has-text('app/api/')");
    await page.click("summary:has-text('orders/')");
    expect(await visible(page, "#tree p")).toEqual(["route.ts", "db.prisma", "package.json"]);
  });

  test("the filter keeps the rows with every word, opens their folders, and undoes both", async () => {
    const { page, events } = await open();
    await page.keyboard.press("/");
    await page.keyboard.type("ORDERS post");
    expect(await visible(page, ".rows td")).toEqual(
      ["POST ", "/api/orders ", "app/api/orders/route.ts:2\n"].map((text) => expect.stringContaining(text.trim())),
    );
    expect(await page.textContent("#status")).toBe("1 match");
    await page.fill("#filter", "api/users/route");
    expect(await visible(page, "#tree summary span")).toEqual(["app/api/", "users/"]);
    expect(await visible(page, "#tree p")).toEqual(["route.ts"]);
    await page.fill("#filter", "주문");
    expect(await visible(page, "h2")).toEqual(["Types", "Directory tree", "Recent files"]);
    await page.fill("#filter", "nowhere");
    expect(await page.textContent("#status")).toBe("No matches");
    await page.fill("#filter", "");
    expect(await visible(page, "#routes tbody tr")).toHaveLength(3);
    expect(await visible(page, "#tree p")).toEqual(["db.prisma", "package.json"]);
    expect(events).toEqual([url]);
  });

  describe.each([1280, 390])("a large page, %d px wide", (width) => {
    const options = { viewport: { width, height: 800 } };
    const topOf = (page, selector) => page.$eval(selector, (each) => each.getBoundingClientRect().top);
    const UNDER_THE_BAR = [40, 110];

    test("opens at the heading that its address names, and the contents are a click away", async () => {
      const { page } = await open(options, `${largeUrl}#types`);
      expect(await topOf(page, "#types")).toBeWithin(...UNDER_THE_BAR);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      if (width < 400) await page.click("header a");
      await page.click('nav a[href="#recent_files"]');
      expect(await topOf(page, "#recent_files")).toBeWithin(...UNDER_THE_BAR);
      await page.close();
    });

    test("keeps the filter in its address, and the reader's place when that is cleared", async () => {
      const { page, events } = await open(options, `${largeUrl}#components`);
      await page.fill("#filter", "users77");
      expect(page.url()).toBe(`${largeUrl}?q=users77#components`);
      await page.fill("#filter", "");
      expect(await topOf(page, "#components")).toBeWithin(...UNDER_THE_BAR);

      await page.fill("#filter", "users77");
      for (const key of ["Tab", "Tab"]) await page.keyboard.press(key);
      expect(await page.textContent(":focus")).toBe("src/users/users77.ts:378");
      await page.fill("#filter", "");
      expect(await topOf(page, '#routes a[href$="users77.ts:378"]')).toBeWithin(40, 800);
      expect(events).toEqual([largeUrl]);
      await page.close();
    });

    test("leads from a relation to its model, even one that the filter hides, and back", async () => {
      const { page } = await open(options, `${largeUrl}?q=orders0`);
      await page.click("#model-orders0 a:has-text('last')");
      expect(await topOf(page, "#model-admin149")).toBeWithin(...UNDER_THE_BAR);
      expect(await page.textContent("#model-admin149 td:last-child")).toContain("orders0");
      await page.evaluate(() => history.back());
      await page.waitForSelector("body.filtered");
      expect(await page.inputValue("#filter")).toBe("orders0");
      await page.close();
    });
  });

  test("the theme follows the system until the button changes it", async () => {
    const background = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const [light, dark] = [(await open({ colorScheme: "light" })).page, (await open({ colorScheme: "dark" })).page];
    expect(await background(light)).toBe("rgb(255, 255, 255)");
    expect(await background(dark)).toBe("rgb(20, 23, 28)");
    await dark.click("#theme");
    expect(await background(dark)).toBe("rgb(255, 255, 255)");
  });
});
