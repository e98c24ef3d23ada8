// `install cron`, and what the daily scan tells its owner.
import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { cronLine } from "../../lib/agents/install/command-line.ts";
import { awkwardProject, BAIT, contents } from "../agents/install/support.ts";
import { declaring, mapped, rewriteCache, succeed } from "../support/map.ts";
import { project, read, write } from "../support/project.ts";
import { RUNTIMES, run, start } from "../support/run.ts";

/** The command that cron makes of a line: it ends at a bare `%`, and Debian's halves a pair of backslashes too. */
function commandOf(line) {
  const field = line.replace(/^(?:\S+ ){5}/, "");
  return /^(?:\\.|[^%])*/s.exec(field)[0].replace(/\\(.)/gs, (pair, char) => ("%\\".includes(char) ? char : pair));
}

const asCron = (command, cwd) => start(["env", "-i", "/bin/sh", "-c", command], { cwd, input: "" }).done;

test("any word reaches the program unchanged, through cron or pasted into a shell", async () => {
  const word = fc.string({ unit: fc.constantFrom(..."%\\'\" $`#;*a한"), maxLength: 6 });
  const words = fc.sample(word, { seed: 4, numRuns: 300 });
  const line = cronLine(0, ["printf", "%s\\n", ...words]);
  for (const command of [commandOf(line), line.slice("0 3 * * * ".length)]) {
    expect((await asCron(command)).stdout.split("\n").slice(0, -1)).toEqual(words);
  }
});

test.each(RUNTIMES)("the line is silent until the map drifts or the scan fails: %s", async (runtime) => {
  const root = awkwardProject({ ...BAIT, "a.ts": declaring("First") });
  const before = contents(root);
  const { line } = await succeed(root, ["install", "cron", "--output", "MAP.md"], { runtime });
  expect(contents(root)).toEqual(before);
  const scan = () => asCron(commandOf(line), root);
  for (const _ of ["first", "second"]) expect(await scan()).toMatchObject({ code: 0, stdout: "", stderr: "" });
  expect([read(root, "MAP.md").includes("First"), existsSync(join(root, "ran"))]).toEqual([true, false]);

  write(root, { "a.ts": declaring("Second") });
  const { code, stdout } = await scan();
  expect(code).toBe(0);
  expect(stdout).toStartWith(`The map of ${JSON.stringify(root)} had drifted.\n`);
  expect(stdout).toMatch(/changed: a\.ts\n.*drifted in: .*types/);

  write(root, { "MAP.md": "mine" });
  expect(await scan()).toMatchObject({ code: 1, data: { code: "foreign_output" } });
});

test("wrong facts that no sweep can see are reported and mended", async () => {
  const root = await mapped({ "a.ts": declaring("Right") });
  rewriteCache(root, (text) => text.replaceAll("Right", "Wrong"));
  expect((await succeed(root, ["map", "--incremental"])).drift).toEqual([]);
  const { line } = await succeed(root, ["install", "cron"]);
  expect((await asCron(commandOf(line))).stdout).toMatch(/drifted in: .*types/);
  expect((await succeed(root, ["map"])).drift).toEqual([]);
});

test("--raw prints the bare line, and a path that no line can hold is refused", async () => {
  const root = project({ "a\nb/x": "" });
  const { stdout } = await run(["install", "cron", "--raw"], { cwd: root, env: { FRESHMAP_STATE_DIR: "../state" } });
  expect(stdout).toMatch(/^\d\d? 3 \* \* \* \/.* map \S+\/repo --quiet .*--state-dir \/\S+\/state\n$/);
  expect((await run(["install", "cron", "--root", "a\nb"], { cwd: root })).data.code).toBe("bad_input");
});
