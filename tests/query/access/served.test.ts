// The same applications are served and asked in `real.check.ts`.
import { expect, test } from "bun:test";
import * as served from "./served/list.ts";
import { misjudged } from "./support.ts";

test.each(Object.entries(served))("%s", async (_, project) => {
  expect(await misjudged(project.files)).toEqual([]);
});
