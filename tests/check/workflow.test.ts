// The GitHub Actions workflow that users copy.
import { expect, test } from "bun:test";
import { join } from "node:path";
import { checkout, start } from "../support/run.ts";

const actionlint = Bun.which("actionlint");
if (!actionlint) console.warn("actionlint is not installed, so the workflow is not checked.");

test.skipIf(!actionlint)("the workflow passes actionlint", async () => {
  const { code, stdout } = await start([actionlint, join(checkout, "templates/workflows/check.yml")]).done;
  expect([code, stdout]).toEqual([0, ""]);
});
