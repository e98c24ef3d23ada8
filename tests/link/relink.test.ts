// Linking that reuses the last update's work gives what linking from nothing gives.
import { expect, test } from "bun:test";
import fc from "fast-check";
import { linked, mapOf } from "../support/link.ts";
import { applied, edit, START } from "./edits.ts";

test("after any edits, relinking equals linking afresh", async () => {
  const batches = fc.array(fc.array(edit, { minLength: 1, maxLength: 2 }), { minLength: 10, maxLength: 25 });
  const property = fc.asyncProperty(batches, async (steps) => {
    let files = START;
    let last = await linked(files);
    for (const batch of steps) {
      files = batch.reduce(applied, files);
      last = await linked(files, last);
      expect(last.map).toEqual(await mapOf(files));
    }
  });
  await fc.assert(property, { seed: 5, numRuns: Number(process.env.RUNS ?? 150) });
});
