// `npm run test:soak`: eight agents and 5,000 reads and writes, with the hooks and without. It takes a few minutes.
import { expect, test } from "bun:test";
import { soak } from "./soak.ts";

const seed = Number(process.env.SEED ?? 1);

test.each([false, true])("updates are lost only without the hooks (hooks: %p)", async (hooks) => {
  const result = await soak({ seed, operations: 5000, hooks });
  console.log({ seed, hooks, ...result });
  expect(result.kills).toBeGreaterThan(0);
  expect(result.lost > 0).toBe(!hooks);
});
