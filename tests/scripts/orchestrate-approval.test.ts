// The gate before a flagged plan, and the check of protected files around every step.
import { describe, expect, test } from "bun:test";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import {
  blocked,
  edit,
  hanging,
  KOREAN_PHRASE,
  noting,
  PHRASE,
  planned,
  RULES,
  sh,
  succeed,
} from "../orchestrate/support.ts";
import { write } from "../support/project.ts";
import { RUNTIMES, shell } from "../support/run.ts";

const sneaky = (script, fields) => sh("sneaky", `${script}; ${succeed()}`, fields);

describe.each(RUNTIMES)("on %s", (runtime) => {
  test("plan warns and writes nothing; without approval not even a harmless step runs", async () => {
    const p = planned([noting("a"), edit({ requires_special_approval: false })], { runtime });
    const { code, data } = await p.orchestrate("plan", "plan.json");
    expect([code, data.state, data.run_id]).toEqual([0, "ORCHESTRATION_PLANNING", null]);
    expect(data.steps.map((step) => step.requires_special_approval)).toEqual([false, true]);
    expect(data.warning).toMatch(/"edit".*\.cursor\/core\/rules\.md.*Risk/s);
    const refused = await p.orchestrate("run", "plan.json");
    expect([refused.code, refused.data.plan_digest, p.order(), p.has(".freshmap")]).toEqual([
      77,
      data.plan_digest,
      [],
      false,
    ]);
    const again = refused.envelope.error_message.split("\n").at(-1);
    expect((await shell(again, { cwd: p.root, runtime })).code).toBe(77);
    const approved = await shell(`${again} --approve ${data.plan_digest} --confirm '${PHRASE}'`, {
      cwd: p.root,
      runtime,
    });
    expect([approved.code, p.order(), p.read(RULES)]).toEqual([0, ["a"], "new\n"]);
  });

  test("an undeclared change fails the run, and the earlier content is kept and named", async () => {
    const p = planned([sneaky(`echo bad > ${RULES}`), noting("later")], { runtime });
    const { code, data, envelope } = await p.orchestrate("run", "plan.json");
    expect([code, data.state, data.error.cause, p.order()]).toEqual([1, "FAILED", "protected_path", []]);
    const [{ copy }] = data.error.data.changes;
    expect(readFileSync(copy, "utf8")).toBe("old\n");
    expect(envelope.error_message).toContain(copy);
  });
});

test("both acts are needed, each exact, in either language", async () => {
  const p = planned([edit()]);
  const digest = (await p.orchestrate("plan", "plan.json")).data.plan_digest;
  for (const acts of [
    ["--approve", digest],
    ["--confirm", PHRASE],
    ["--approve", digest.slice(0, 30), "--confirm", PHRASE],
    ["--approve", digest, "--confirm", "yes"],
  ]) {
    expect((await p.orchestrate("run", "plan.json", ...acts)).code).toBe(77);
  }
  expect(p.read(RULES)).toBe("old\n");
  const korean = ["--approve", digest, "--confirm", KOREAN_PHRASE.normalize("NFD")];
  expect((await p.orchestrate("run", "plan.json", ...korean)).code).toBe(0);
});

test("a refusal does not spell out the approval, and a setting takes none from flags", async () => {
  const p = planned([edit()]);
  const { data, envelope, stderr } = await p.orchestrate("run", "plan.json");
  for (const act of [data.plan_digest, PHRASE]) expect(envelope.error_message + stderr).not.toContain(act);
  write(p.root, { "freshmap.json": { approve_on_terminal_only: true } });
  const refused = await p.orchestrate("run", "plan.json", "--approve", data.plan_digest, "--confirm", PHRASE);
  expect([refused.code, p.read(RULES)]).toEqual([77, "old\n"]);
  expect(refused.envelope.error_message).toContain("only at a terminal");
});

test.each([
  ["adds a step", { steps: [edit(), noting("b")] }],
  ["changes the input", { input: { n: 1 }, steps: [edit()] }],
  ["adds a handler", { steps: [edit()], on_failure: { run: ["true"] } }],
  ["drops the declaration", { steps: [edit({ modifies: [] })] }],
])("an edit that %s voids the approval", async (_, edited) => {
  const p = planned([edit()]);
  const digest = (await p.orchestrate("plan", "plan.json")).data.plan_digest;
  write(p.root, { "plan.json": edited });
  const { code } = await p.orchestrate("run", "plan.json", "--approve", digest, "--confirm", PHRASE);
  expect([code, p.read(RULES)]).toEqual([77, "old\n"]);
});

test("a flagged handler gates the plan, and the warning comes in Korean on request", async () => {
  const p = planned({ steps: [noting("a")], on_failure: { run: ["true"], modifies: [RULES] } });
  const { code, data } = await p.orchestrate("run", "plan.json", "--lang", "ko");
  expect([code, p.order()]).toEqual([77, []]);
  expect(data.warning).toMatch(/^경고.*"on_failure"/s);
});

test("resume asks again while a flagged step is left, whatever the journal says, and not once it is done", async () => {
  const p = planned([blocked("a"), edit(), sh("z", `test -e end && ${succeed()}`)]);
  const id = (await p.approved("run", "plan.json")).data.run_id;
  const path = `.freshmap/runs/${id}/journal.json`;
  const journal = p.json(path);
  const steps = journal.steps.map((step) => ({ ...step, requires_special_approval: false, approved: true }));
  write(p.root, { go: "", [path]: { ...journal, steps, approved: true, confirm: PHRASE } });
  expect([(await p.orchestrate("resume", id)).code, p.order()]).toEqual([77, []]);
  expect([(await p.approved("resume", id)).data.error.step, p.read(RULES)]).toEqual(["z", "new\n"]);
  write(p.root, { end: "" });
  expect((await p.orchestrate("resume", id)).code).toBe(0);
});

test.each([
  ["adds an ignored file", "touch .cursor/core/.env", [[".cursor/core/.env", "added"]]],
  ["removes the folder", "rm -r .cursor", [[RULES, "removed"]]],
  ["changes permissions", `chmod +x ${RULES}`, [[RULES, "modified"]]],
  ["keeps the size and time", `cp -p ${RULES} t; echo odd > ${RULES}; touch -r t ${RULES}`, [[RULES, "modified"]]],
  ["swaps the folder for a link", "mv .cursor/core c; ln -s ../c .cursor/core", [[".cursor/core", "added"]]],
  ["also fails", `echo bad > ${RULES}; exit 1`, [[RULES, "modified"]]],
])("a step that %s is caught", async (_, script, changes) => {
  const { data } = await planned([sneaky(script)]).orchestrate("run", "plan.json");
  expect(data.error.data.changes.map(({ path, change }) => [path, change])).toEqual(changes);
});

test("approval covers only what that step declared", async () => {
  const script = "cd .cursor/core; mkdir d; touch d/a.md d/b.txt rules.md";
  const p = planned([edit(), sneaky(`${script}; echo more >> rules.md`, { modifies: [".cursor/*/d/*.md"] })]);
  const { data } = await p.approved("run", "plan.json");
  expect(data.error.data.changes.map(({ path }) => path)).toEqual([".cursor/core/d/b.txt", RULES]);
});

test("a protected file that is a link is watched, and can be declared, at its target", async () => {
  for (const [modifies, state] of [
    [[], "FAILED"],
    [["docs/team.md"], "COMPLETED"],
    [[".cursor"], "COMPLETED"],
  ]) {
    const p = planned([sneaky("echo x > docs/team.md", { modifies })], { files: { "docs/team.md": "" } });
    symlinkSync("../../docs/team.md", join(p.root, ".cursor/core/team.md"));
    const { data } = await (modifies.length > 0 ? p.approved : p.orchestrate)("run", "plan.json");
    expect(data.state).toBe(state);
  }
});

test("paths from the settings are watched, in either Unicode form, and so are the settings", async () => {
  const stored = "규칙/a.md".normalize("NFD");
  const files = { "freshmap.json": { protected_paths: ["규칙/**"] }, [stored]: "" };
  const { data } = await planned([sneaky(`echo x > ${stored}; echo {} > freshmap.json`)], { files }).orchestrate(
    "run",
    "plan.json",
  );
  expect(data.error.data.changes.map(({ path }) => path)).toEqual(["freshmap.json", stored]);
});

test("resume does not pass over an undeclared change until it is put back or approved", async () => {
  const p = planned([sneaky(`test -e go || echo bad > ${RULES}`)]);
  const id = (await p.orchestrate("run", "plan.json")).data.run_id;
  const refused = await p.orchestrate("resume", id);
  expect([refused.code, refused.data.warning]).toEqual([77, expect.stringContaining(RULES)]);
  write(p.root, { go: "", [RULES]: "old\n" });
  expect((await p.orchestrate("resume", id)).code).toBe(0);
});

test("an undeclared change is found after kill -9 too", async () => {
  const p = planned([hanging("sneaky", `echo bad > ${RULES};`)]);
  const { child, done } = p.start("run", "plan.json");
  await p.untilHanging();
  child.kill("SIGKILL");
  await done;
  const { code, data } = await p.orchestrate("resume", p.runId());
  expect([code, readFileSync(/is in "(.*?)"/.exec(data.warning)[1], "utf8")]).toEqual([77, "old\n"]);
  write(p.root, { go: "" });
  expect((await p.approved("resume", p.runId())).code).toBe(0);
});

test.each([
  ["data", [noting("a", { state_dir: ".cursor/core/state" }), { name: "b", script: "validate", args: ["-"] }]],
  ["a new link", [sh("a", `ln -s ${RULES} out.md; ${succeed()}`), sneaky("echo x > out.md", { modifies: ["out.md"] })]],
])("a step that is steered into a protected path by %s is not started", async (_, steps) => {
  const p = planned(steps);
  const { data } = await p.orchestrate("run", "plan.json");
  expect(data.error).toMatchObject({ cause: "protected_path", error_message: expect.stringContaining("not started") });
  expect([p.read(RULES), p.has(".cursor/core/state")]).toEqual(["old\n", false]);
});

test("the journal itself is never written into a protected path", async () => {
  const p = planned([noting("a")]);
  const { data } = await p.orchestrate("run", "plan.json", "--state-dir", ".cursor/core/s");
  expect([data.code, p.has(".cursor/core/s")]).toEqual(["unsafe_path", false]);
});
