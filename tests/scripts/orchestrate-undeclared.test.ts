// What a step changed beyond what it declared, and what other runs changed meanwhile.
import { expect, test } from "bun:test";
import { orchestrate } from "../../scripts/index.ts";
import { edit, PHRASE, planned, RULES, sh, succeed } from "../orchestrate/support.ts";
import { read, write } from "../support/project.ts";
import { until } from "../support/run.ts";

async function approved(root, steps) {
  const { plan_digest: approve } = await orchestrate({ root, action: "plan", plan: { steps } });
  return orchestrate({ root, action: "run", plan: { steps }, approve, confirm: PHRASE }).catch(
    ({ details }) => details,
  );
}

/** Shell that says where it is in an ignored file, and waits for a word to go on. */
const pause = (name) => `touch ${name}.at; until test -e ${name}.go; do sleep 0.02; done;`;
const files = { ".gitignore": "*.at\n*.go\n", "a.md": "", "gone.md": "", "same.md": "", "src/[id]/a.ts": "" };

test("a step with `modifies` lists the other files whose content it changed", async () => {
  const { root } = planned([], { files });
  const script = `echo 1 | tee a.md new.md .env x.at 'src/[id]/a.ts' src/b.css >/dev/null; rm gone.md; touch same.md; ${succeed()}`;
  const { state, steps } = await approved(root, [
    sh("wide", script, { modifies: ["./a.md", "src/[id]", "src/*.css"] }),
    sh("unwatched", `echo 2 > a.md; ${succeed()}`),
    { name: "map", script: "map", args: ["--output", "MAP.md"], modifies: [] },
    sh("failing", "echo 3 > same.md; exit 1", { modifies: [] }),
  ]);
  expect([state, ...steps.map(({ undeclared }) => undeclared)]).toEqual([
    "FAILED",
    [".env", "gone.md", "new.md"],
    [],
    [],
    ["same.md"],
  ]);
});

test.each(["has ended", "is still running"])(
  "a run is not blamed for the approved edit of one that %s",
  async (when) => {
    const { root, has } = planned([], { files });
    const slow = approved(root, [sh("slow", `${pause("slow")} ${succeed()}`, { modifies: [] })]);
    await until(() => has("slow.at"));
    const script = `echo new | tee ${RULES} > a.md; ${pause("edit")} ${succeed()}`;
    const editing = approved(root, [sh("edit", script, { modifies: [RULES, "a.md"] })]);
    await until(() => has("edit.at"));
    for (const [name, run] of when === "has ended"
      ? [
          ["edit", editing],
          ["slow", slow],
        ]
      : [
          ["slow", slow],
          ["edit", editing],
        ]) {
      write(root, { [`${name}.go`]: "" });
      expect(await run).toMatchObject({ state: "COMPLETED", steps: [{ undeclared: [] }] });
    }
  },
);

test("a change on top of another run's is the step's own, and the copy to put back holds the approved edit", async () => {
  const { root, has } = planned([], { files });
  const rogue = approved(root, [sh("rogue", `${pause("rogue")} echo mine >> ${RULES}; ${succeed()}`)]);
  await until(() => has("rogue.at"));
  await approved(root, [edit()]);
  write(root, { "rogue.go": "" });
  const { error, run_id: run } = await rogue;
  expect([error.cause, read(error.data.changes[0].copy)]).toEqual(["protected_path", "new\n"]);
  write(root, { [RULES]: "new\n" });
  expect((await orchestrate({ root, action: "status", run })).warning).toBeNull();
});
