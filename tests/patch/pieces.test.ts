// An update copies from the last cache what has not changed. The bytes must be those of a whole encoding.
import { expect, onTestFinished, test } from "bun:test";
import { rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { differingRows, withChanges } from "../../lib/base/files/paths.ts";
import { openProject } from "../../lib/base/io/project.ts";
import { languages } from "../../lib/languages/list.ts";
import { encodeSnapshot } from "../../lib/patch/cache/body.ts";
import { encodeRows } from "../../lib/patch/cache/pieces.ts";
import { readStored } from "../../lib/patch/io/stored.ts";
import { map } from "../../scripts/index.ts";
import { ask, reside } from "../resident/support.ts";
import { CACHE } from "../support/map.ts";
import { project, read, write } from "../support/project.ts";

test("rows that are copied equal rows that are all encoded", () => {
  const fates = fc.array(fc.constantFrom("same", "same", "changed", "added", "removed"), { maxLength: 12 });
  const property = fc.property(fates, (list) => {
    const items = list.map((fate, at) => ({ path: String.fromCharCode(97 + at), fate }));
    const before = items.filter(({ fate }) => fate !== "added");
    const after = items.flatMap((item) => ({ removed: [], changed: { ...item, fate: "주문" } })[item.fate] ?? item);
    const encoded = [];
    const bytesOf = (some, last) =>
      Buffer.concat(encodeRows(some, (item) => encoded.push(item) && JSON.stringify(item), ",\t", last));
    const [bytes, whole] = [bytesOf(before), bytesOf(after)];
    const changes = differingRows(before, after);
    expect(withChanges(before, changes)).toEqual(after);
    encoded.length = 0;
    expect(bytesOf(after, { bytes, items: before, changes })).toEqual(whole);
    expect(encoded).toEqual(after.filter((item) => !before.includes(item)));
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test.each(["alone", "beside a resident process"])(
  "after each kind of change, the cache is what encoding all of it gives, %s",
  async (how) => {
    const card = "export function Card() { return <p />; }\n";
    const root = project({
      "package.json": { name: "shop", dependencies: { next: "15" } },
      "app/api/route.ts": "export const GET = () => {};\n",
      "lib/a.ts": "export type A = 1;\n",
      "ui/card.tsx": card,
    });
    const steps = [
      () => write(root, { "lib/a.ts": "export type A = 2;\n" }),
      () => write(root, { "app/api/route.ts": "export const GET = () => 1;\n" }),
      () => write(root, { "ui/card.tsx": `${card}// Only its hash changes.\n` }),
      () => write(root, { "a/주문.ts": 'import "../lib/a";\nexport class B {}\n' }),
      () => write(root, { "app/api/route.ts": 'import "../../lib/a";\nexport const PUT = () => {};\n' }),
      () => write(root, { "package.json": { name: "store", dependencies: { next: "15" } }, "lib/a.ts": "" }),
      () => utimesSync(join(root, "lib/a.ts"), 1, 1),
      () => rmSync(join(root, "a"), { recursive: true }),
      () => rmSync(join(root, "ui"), { recursive: true }),
    ];
    await map({ root });
    const resident = how !== "alone" && process.platform === "linux" && (await reside(root));
    onTestFinished(() => resident?.child?.kill());
    for (const [at, step] of steps.entries()) {
      step();
      // A resident process puts off the write for a query, so that one write covers two changes.
      if (resident && at % 3 === 0) {
        await ask(root, ["query", "env"]);
        continue;
      }
      await (resident ? ask(root, ["map", "--incremental"]) : map({ root, incremental: true }));
      const { header, snapshot } = readStored(languages, await openProject({ root }), join(root, CACHE), "");
      const stored = read(root, CACHE);
      expect(stored.slice(stored.indexOf("\n") + 1)).toBe(Buffer.concat(encodeSnapshot(header, snapshot)).toString());
      expect(JSON.parse(stored).sections.tree.updated_at).toBe(header.generated_at);
    }
  },
);
