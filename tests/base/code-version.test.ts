import { expect, test } from "bun:test";
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { codeVersion } from "../../lib/base/io/code-version.ts";
import { project } from "../support/project.ts";
import { bin, checkout, start } from "../support/run.ts";

test("the version follows the code that stores things, wherever it lies and on either runtime", async () => {
  const copy = project({ "print.ts": 'console.log((await import("./lib/base/io/code-version.ts")).codeVersion());' });
  for (const name of ["lib", "package.json"]) cpSync(join(checkout, name), join(copy, name), { recursive: true });
  const version = async (runtime) => (await start(bin(runtime).with(-1, join(copy, "print.ts"))).done).stdout.trim();

  appendFileSync(join(copy, "lib/orchestrate/machine.ts"), "// stores nothing derived\n");
  expect([await version("bun"), await version("deno")]).toEqual([codeVersion(), codeVersion()]);
  appendFileSync(join(copy, "lib/languages/list.ts"), "// may read a file otherwise\n");
  expect(await version("bun")).toMatch(new RegExp(`^(?!${codeVersion()})\\w{16}$`));
});
