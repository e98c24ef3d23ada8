// A resident process keeps the graph across edits, and drops its resolver whenever that grows large. Neither may show.
import { expect, test } from "bun:test";
import fc from "fast-check";
import { findImpact } from "../../../lib/query/impact/impact.ts";
import { hasSymbols } from "../../../lib/query/index/extract.ts";
import { changesOf } from "../../../lib/query/index/rows.ts";
import { usesOf } from "../../../lib/query/symbols/project.ts";
import { linked } from "../../support/link.ts";
import { edited, PROJECTS, randomEdit } from "../../support/random-edits.ts";
import { indexOf, storedRow } from "../../support/symbols.ts";
import { CONVENTIONS } from "./conventions.ts";

async function impactIn(files, index, project, asked, pathOf = (path) => path) {
  const sources = { pathOf, read: (path) => files[path] };
  return findImpact(await usesOf(index, project), project.map, { targets: [], files: [], ...asked }, sources);
}

/** Returns `move(files)`, which gives the function that asks about that version. `read` lists the bodies that were read. */
function keeping({ dropsEvery = Number.POSITIVE_INFINITY, read = [] } = {}) {
  let [last, project, steps] = [{}, undefined, 0];
  const changed = [];
  const changes = { take: () => changed.splice(0) };
  const cache = { era: {}, trim: () => ++steps % dropsEvery === 0 && Object.assign(cache, { era: {} }) };
  const rowIn = (files, path) => (path in files && hasSymbols(path) ? storedRow(path, files[path]) : undefined);
  return async (files) => {
    for (const path of Object.keys({ ...last, ...files }).filter((each) => last[each] !== files[each]))
      changed.push(...changesOf(path, await rowIn(last, path), await rowIn(files, path)));
    [last, project] = [files, await linked(files, project)];
    const stored = await indexOf(files);
    const index = { ...stored, body: (path) => read.push(path) && stored.body(path), cache, changes };
    return (asked, pathOf) => impactIn(files, index, project, asked, pathOf);
  };
}

const ALL = [...CONVENTIONS.map(([, , files]) => files), ...PROJECTS];

test("after any edits, a kept graph answers as a new one does", async () => {
  const rounds = fc.array(randomEdit, { minLength: 4, maxLength: 4 });
  const drops = fc.constantFrom(3, 40, Number.POSITIVE_INFINITY);
  const property = fc.asyncProperty(fc.nat(ALL.length - 1), rounds, drops, async (which, edits, dropsEvery) => {
    const first = ALL[which];
    const [paths, move] = [Object.keys(first).sort(), keeping({ dropsEvery })];
    let files = first;
    await (await move(files))({ files: paths });
    for (const edit of edits) {
      files = edited(first, files, edit);
      const [ask, index, project] = [await move(files), await indexOf(files), await linked(files)];
      for (const each of paths)
        expect(await ask({ files: [each] })).toEqual(await impactIn(files, index, project, { files: [each] }));
    }
  });
  await fc.assert(property, { seed: 25, numRuns: Number(process.env.RUNS ?? 40), endOnFailure: true });
}, 600_000);

const app = (name) => ({
  [`${name}/db.ts`]: "export function connect() {}\n",
  [`${name}/index.ts`]: 'export * from "./db";\n',
  [`${name}/users.ts`]: 'import { connect } from "./index";\nexport function load() {\n  connect();\n}\n',
  [`${name}/page.ts`]: 'import { load } from "./users";\nexport function show() {\n  load();\n}\n',
});

test("a question reads no file that means a namesake, and after an edit only what that has changed", async () => {
  const read = [];
  const [files, move] = [{ ...app("shop"), ...app("blog") }, keeping({ read })];
  const affected = async (version) => {
    const { matches } = await (await move(version))({ targets: ["shop/db.ts#connect"] });
    return [matches.map(({ id, line }) => `${id}:${line}`), [...new Set(read.splice(0))].sort()];
  };
  const [found, opened] = await affected(files);
  expect(found).toEqual(["shop/users.ts#load:3", "shop/page.ts#show:3"]);
  expect(opened.filter((path) => path.startsWith("blog/"))).toEqual([]);
  expect(await affected({ ...files, "shop/page.ts": `\n${files["shop/page.ts"]}` })).toEqual([
    ["shop/users.ts#load:3", "shop/page.ts#show:4"],
    ["shop/page.ts"],
  ]);
});

test("a bare name joins packages only while some package loads them together", async () => {
  const manifest = (name) => JSON.stringify({ name, main: "index.js" });
  const apart = {
    "shop/package.json": manifest("shop"),
    "shop/index.js": 'import { run } from "core";\nexport class Cart { recalculate() {} }\nrun(new Cart());\n',
    "core/package.json": manifest("core"),
    "core/index.js": "export function run(thing) { thing.recalculate(); }\n",
    "admin/package.json": manifest("admin"),
    "admin/index.js": 'import "core";\nexport function refresh(thing) { thing.recalculate(); }\n',
    "host/package.json": manifest("host"),
    "host/index.js": 'import "shop";\n',
  };
  const together = { ...apart, "host/index.js": 'import "shop";\nimport "admin";\n' };
  const move = keeping();
  const users = async (files) => {
    const { matches } = await (await move(files))({ targets: ["Cart.recalculate"] });
    return matches.filter(({ depth }) => depth === 1).map(({ id }) => id);
  };
  expect(await users(apart)).toEqual(["core/index.js#run"]);
  expect(await users(together)).toEqual(["admin/index.js#refresh", "core/index.js#run"]);
  expect(await users(apart)).toEqual(["core/index.js#run"]);
});

test("an answer is given again only to the same question about the same files", async () => {
  const [files, move] = [{ ...app("shop"), ...app("blog") }, keeping()];
  const question = { files: ["db.ts"] };
  const within = (folder) => (path) => `${folder}/${path}`;
  const idsOf = ({ matches }) => matches.map(({ id }) => id).filter((id) => id.includes("#"));
  const ask = await move(files);
  const first = await ask(question, within("shop"));
  expect(idsOf(first)).toEqual(["shop/users.ts#load", "shop/page.ts#show"]);
  expect(await ask({ ...question }, within("shop"))).toBe(first);
  expect((await ask({ ...question, only: "tests" }, within("shop"))).matches).toEqual([]);
  expect(idsOf(await ask(question, within("blog")))).toEqual(["blog/users.ts#load", "blog/page.ts#show"]);
  const later = await move({ ...files, "blog/page.ts": "" });
  expect(idsOf(await later(question, within("blog")))).toEqual(["blog/users.ts#load"]);
});
