// Whatever a release offered, every later one offers too.
import { expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { read } from "./support/project.ts";
import { checkout } from "./support/run.ts";
import { surfaceOf } from "./support/surface.ts";

const RELEASED = join(checkout, "tests/fixtures/released");

test.each(readdirSync(RELEASED))(
  "the commands, flags, JSON fields, exports and templates of %s remain",
  async (name) => {
    const now = await surfaceOf();
    const released = Object.entries(JSON.parse(read(RELEASED, name)));
    expect(released.length).toBeGreaterThan(30);
    const lost = released.flatMap(([where, names]) =>
      names.filter((each) => !now[where]?.includes(each)).map((each) => `${where}: ${each}`),
    );
    expect(lost).toEqual([]);
  },
);
