// What freshmap tells an agent to run is fresh, short, and does not wait for input.
import { expect, test } from "bun:test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { project, read, write } from "../support/project.ts";
import { bin, ENV, run } from "../support/run.ts";

const handler = "export const GET = () => null;\n";
const routes = Array.from({ length: 400 }, (_, at) => [`app/api/group${at % 7}/thing${at}/route.ts`, handler]);

/** Runs a hinted command with a standard input that stays open. */
async function paste(command, cwd) {
  const [program, ...args] = [...bin(), ...command.split(" ").slice(1)];
  const child = spawn(program, args, { cwd, env: ENV });
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, "exit")]);
  expect(code).toBe(0);
  return output;
}

test("a budgeted map leaves the stored one whole, names what is not read, and gives hints that can be pasted", async () => {
  const kotlin = [..."abc"].map((name) => [`android/${name}.kt`, "class A"]);
  const root = project({
    ...Object.fromEntries([...routes, ...kotlin]),
    "package.json": { dependencies: { next: "16" } },
  });
  await run(["map"], { cwd: root });
  const whole = read(root, ".freshmap/repo.md");
  const printed = async (budget) =>
    (await run(["map", "--incremental", "--raw", "--budget", budget], { cwd: root })).stdout;
  expect(await printed("160")).toContain("Not read: Kotlin (3 files)");
  const short = await printed("900");
  expect(read(root, ".freshmap/repo.md")).toBe(whole);

  write(root, { "app/new/route.ts": handler });
  const section = await paste(/freshmap map .* routes$/m.exec(short)[0], root);
  expect(section).toContain("GET /new");
  expect(section).toContain("raise --budget");
  expect(section.length).toBeLessThan(16_000);
  expect(await paste(/`(freshmap .*?)`/.exec(short)[1], root)).toBe("");
  expect(read(root, ".freshmap/repo.md")).toContain("GET /new");
});
