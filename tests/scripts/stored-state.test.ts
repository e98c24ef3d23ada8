// State as each format stored it. These fixtures are never rewritten: a later release must open them as they are.
import { describe, expect, test } from "bun:test";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { project, write } from "../support/project.ts";
import { checkout, RUNTIMES, run } from "../support/run.ts";

const STORED = join(checkout, "tests/fixtures/state");
const formats = readdirSync(STORED).filter((name) => name.startsWith("format-"));
const cases = formats.flatMap((format) => RUNTIMES.map((runtime) => [format, runtime]));

describe.each(cases)("%s on %s", (format, runtime) => {
  function opened() {
    const root = project();
    cpSync(join(STORED, format, "project"), root, { recursive: true });
    cpSync(join(STORED, format, "state"), join(root, ".freshmap"), { recursive: true });
    return { root, freshmap: (...args) => run(args, { cwd: root, runtime }) };
  }

  test("the map's cache knows its files and its version", async () => {
    const { freshmap } = opened();
    const { data, stderr } = await freshmap("patch", "--expect-version", "2");
    expect(data).toMatchObject({ added: [], changed: [], removed: [] });
    expect(stderr).not.toContain("damaged");
    const { map } = (await freshmap("render", "--format", "json")).data;
    expect([map.routes.map(({ url }) => url), map.types.map(({ name }) => name)]).toEqual([
      ["/cart"],
      ["Cart", "Order"],
    ]);
  });

  test("a session still has the content that its reader saw", async () => {
    const { root, freshmap } = opened();
    write(root, { "메모.md": "둘째 줄\n" });
    const { data } = await freshmap("validate", "--session", "notes", "--diff");
    expect(data.files).toMatchObject([{ path: "메모.md", diff: expect.stringContaining("-첫 줄\n+둘째 줄") }]);
  });

  test("a failed run resumes without repeating its finished step", async () => {
    const { root, freshmap } = opened();
    const [id] = readdirSync(join(root, ".freshmap/runs")).filter((name) => name !== "lock");
    expect((await freshmap("orchestrate", "status", id)).data.state).toBe("FAILED");
    write(root, { "../go": "" });
    const { data } = await freshmap("orchestrate", "resume", id, "--plan", "plan.json");
    expect([data.state, existsSync(join(root, "../first-ran"))]).toEqual(["COMPLETED", false]);
    expect(data.result.stdout).toContain("kept");
  });
});
