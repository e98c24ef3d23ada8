// The guides' commands, run as they are written, and the manual's links.
import { expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { git, project, read, repository, write } from "./support/project.ts";
import { checkout, run } from "./support/run.ts";
import { sh } from "./support/script.ts";

const CART = "export function total(cart, coupon) {\n  return cart.sum - coupon;\n}\n";
const SHOP = {
  "package.json": { name: "shop", type: "module", scripts: { test: "bun test" }, dependencies: { express: "5" } },
  "src/cart.js": CART,
  "src/app.js": `import express from "express";
import { total } from "./cart.js";
export const app = express();
app.get("/carts/:id", (req, res) => res.json(total({ sum: 3 }, 1)));
`,
  "src/cart.test.js": `import { expect, test } from "bun:test";
import { total } from "./cart.js";
test("a coupon counts", () => expect(total({ sum: 3 }, 1)).toBe(2));
`,
};

/** What each guide must have printed or written. */
const OUTCOMES = {
  "map.md": (_, root) => expect(read(root, "MAP.md")).toContain("/carts/:id"),
  "agents.md": (output) => expect(output).toMatch(/refused.*\+two/),
  "find-code.md": (output) => expect(output).toMatch(/src\/cart\.js.*access: public.*cart\.sum - coupon.*app\.js/s),
  "tests.md": (output) => expect(output).toContain("1 pass"),
  "pull-request.md": (output) => expect(output).toContain("cart.test.js"),
};

test.each(readdirSync(join(checkout, "docs/guides")))("the guide works: %s", async (name) => {
  const root = project();
  git(root, "clone", repository(SHOP), ".");
  write(root, { "src/cart.js": CART.replace("cart.sum - coupon", "Math.max(0, cart.sum - coupon)") });
  const blocks = [...read(checkout, "docs/guides", name).matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) => block);
  const { code, stdout, stderr } = await sh(blocks.join(""), root);
  expect(code, stdout + stderr).toBe(0);
  OUTCOMES[name](stdout + stderr, root);
});

test("the manual's links lead to files and headings that exist", async () => {
  const tracked = git(checkout, "ls-files", "-co", "--exclude-standard", "*.md", "templates", ":!tests");
  const paths = tracked.trim().split("\n");
  const cwd = project(Object.fromEntries(paths.map((path) => [path, read(checkout, path)])));
  const { data } = await run(["check", "--all"], { cwd });
  expect(data.findings.filter(({ rule }) => rule === "missing-file")).toEqual([]);
});
