// Every plan that ships does what it says.
import { describe, expect, test } from "bun:test";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { planned, RULES } from "../orchestrate/support.ts";
import { git, read, write } from "../support/project.ts";
import { checkout, RUNTIMES, run } from "../support/run.ts";

const PLANS = join(checkout, "templates/plans");
const SOURCES = {
  "freshmap.json": { output: "MAP.md" },
  "src/cart.ts": "export interface Cart {}\n",
  "src/old.ts": "export type Retired = 1;\n",
};

const copied = (name, runtime) => planned(read(PLANS, name), { runtime, files: SOURCES });

test("these are all the templates", () => {
  expect(readdirSync(PLANS).sort()).toEqual([
    "checked-edit.json",
    "dispatch.json",
    "drive.json",
    "gated-edit.json",
    "nightly.json",
    "plan.schema.json",
  ]);
});

describe.each(RUNTIMES)("on %s", (runtime) => {
  test("gated-edit waits for approval, appends its rule and returns the diff", async () => {
    const p = copied("gated-edit.json", runtime);
    expect((await p.orchestrate("run", "plan.json")).code).toBe(77);
    const { data } = await p.approved("run", "plan.json");
    expect(p.read(RULES)).toBe("old\n- Read the map before searching.\n");
    expect(data.result.files[0].diff).toContain("+- Read the map");
  });

  test("checked-edit stops at what the edit has broken, before any test runs", async () => {
    const files = { ...SOURCES, "src/pay.ts": 'import type { Cart } from "./cart";\nexport let cart: Cart;\n' };
    const renaming = (to) =>
      read(PLANS, "checked-edit.json").replace('["true"]', `["sed", "-i", "s/Cart/Basket/", ${to}]`);
    const stateAfter = async (paths) => {
      const p = planned(renaming(paths), { runtime, files });
      for (const args of [["init"], ["add", "-A"], ["commit", "-m", "first"]]) git(p.root, ...args);
      return (await p.orchestrate("run", "plan.json")).data;
    };
    expect((await stateAfter('"src/cart.ts"')).error.data.findings).toMatchObject([{ file: "src/pay.ts", line: 1 }]);
    if (runtime === "bun") expect((await stateAfter('"src/cart.ts", "src/pay.ts"')).state).toBe("COMPLETED");
  });

  test("nightly writes the map in both formats", async () => {
    const p = copied("nightly.json", runtime);
    expect((await p.orchestrate("run", "plan.json")).data.state).toBe("COMPLETED");
    expect(p.read("MAP.md")).toContain("Cart");
    expect(p.read("MAP.html")).toMatch(/<html.*Cart/s);
  });

  test("dispatch updates the one map, and stops at a report that is not true", async () => {
    const p = copied("dispatch.json", runtime);
    await run(["map"], { cwd: p.root, runtime });
    expect(p.read("MAP.md")).toContain("Retired");
    rmSync(join(p.root, "src/old.ts"));
    write(p.root, {
      "src/cart.ts": "export interface Basket {}\n",
      "../report.md": "## Files changed\n\n- `src/crat.ts`\n- `src/old.ts` (deleted)\n",
      "../report.json": { changed_files: ["src/cart.ts"], deleted_files: ["src/old.ts"] },
    });
    const { error } = (await p.orchestrate("run", "plan.json", "--input", "../report.md")).data;
    expect(error.data).toMatchObject({ unreported: ["src/cart.ts"], unchanged: ["src/crat.ts"] });
    expect(p.read("MAP.md")).toContain("Basket");
    expect(p.read("MAP.md")).not.toMatch(/Cart|Retired/);
    expect((await p.orchestrate("run", "plan.json", "--input", "../report.json")).data.state).toBe("COMPLETED");
  });
});
