// Whole programs are stored by content, and never make an answer stale.
import { expect, test } from "bun:test";
import { statSync, writeFileSync } from "node:fs";
import { query } from "../../../scripts/index.ts";
import { project, write } from "../../support/project.ts";

const handler = (check) => `export function GET(request) {\n  ${check}\n  return new Response("");\n}\n`;
const CHECK = 'if (!request.headers.get("authorization")) return new Response("", { status: 401 });';

test("a stored program gives the same access, until its file is edited or the store is damaged", async () => {
  const paths = Array.from({ length: 16 }, (_, at) => `app/r${at + 10}/route.js`);
  const files = Object.fromEntries(paths.map((path) => [path, handler(CHECK)]));
  const root = project({ "package.json": { dependencies: { next: "15" } }, ...files });
  const open = async () =>
    (await query({ root, kind: "route", text: "/*", access: "public,unknown" })).matches.map(({ url }) => url);
  const store = `${root}/.freshmap/whole-programs`;

  expect(await open()).toEqual([]);
  const { ino, mode } = statSync(store);
  expect(mode & 0o777).toBe(0o600);
  expect(await open()).toEqual([]);
  expect(statSync(store).ino).toBe(ino);

  write(root, { "app/r25/route.js": handler("") });
  expect(await open()).toEqual(["/r25"]);
  writeFileSync(store, "2 0\n[");
  expect(await open()).toEqual(["/r25"]);
});
