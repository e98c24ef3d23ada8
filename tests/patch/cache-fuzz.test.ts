// No content of the cache file gives a wrong map, a crash, or a state that a full scan cannot mend.
import { beforeAll, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { readCache } from "../../lib/patch/cache/header.ts";
import { patch } from "../../scripts/patch.ts";
import { damagedText, withOneValueReplaced } from "../support/fuzz.ts";
import { CACHE, declaring, digest, mapped, rewriteCache, storedMap } from "../support/map.ts";
import { read, write } from "../support/project.ts";

const FILES = {
  "package.json": { name: "shop", dependencies: { next: "15" } },
  "app/api/route.ts": 'export { GET } from "../../lib/handlers";',
  "lib/handlers.ts": `${declaring("Cart")}export const GET = () => process.env.PORT;`,
  "notes.txt": "",
};
let root;
let whole;

beforeAll(async () => {
  root = await mapped(FILES);
  whole = read(root, CACHE);
});

test("any change to its bytes is noticed", () => {
  const property = fc.property(damagedText(whole), (text) => {
    const { state, seal } = readCache(Buffer.from(text), digest);
    expect(state === "whole" && whole.includes(`"seal":"${seal}"`)).toBe(text === whole);
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});

test("an update after damage stores the right map", async () => {
  const other = await mapped({ "a.txt": "", "b/c.txt": "" });
  const property = fc.asyncProperty(damagedText(read(other, CACHE)), async (text) => {
    write(other, { [CACHE]: text });
    const outcome = await patch({ root: other }).catch((error) => error);
    if (outcome.code === "newer_format") expect(readFileSync(join(other, CACHE))).toEqual(Buffer.from(text));
    else expect((await storedMap(other)).files).toEqual(["a.txt", "b/c.txt"]);
  });
  await fc.assert(property, { seed: 5, numRuns: 30 });
});

test("with a fitting checksum over nonsense, an update still ends in a cache that opens", async () => {
  const [, ...lines] = whole.split("\n");
  const line = fc.nat(2).chain((at) => {
    const fields = JSON.parse(`{${lines[at].slice(0, -1)}}`);
    return withOneValueReplaced(fields).map((json) => lines.with(at, `${json.slice(1, -1)},`).join("\n"));
  });
  let round = 0;
  const property = fc.asyncProperty(line, async (body) => {
    write(root, { [CACHE]: whole, "notes.txt": `${++round}` });
    rewriteCache(root, () => body);
    expect((await patch({ root })).cache).toBe(join(root, CACHE));
    expect((await storedMap(root)).files).toContain("notes.txt");
  });
  await fc.assert(property, { seed: 6, numRuns: 40 });
});
