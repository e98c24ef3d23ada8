// Which steps a plan's check flags, on a real tree with links.
import { expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { orchestrate } from "../../scripts/orchestrate.ts";
import { RULES } from "../orchestrate/support.ts";
import { project, write } from "../support/project.ts";

const root = project({
  [RULES]: "",
  ".cursor/core/deep/a.md": "",
  "src/[id]/a.ts": "",
  "docs/a.md": "",
  "shared/team.md": "",
  "config/app.json": "",
  "freshmap.json": { protected_paths: ["config/app.json", "/infra/"] },
});
for (const [link, target] of [
  ["alias", ".cursor/core"],
  ["deep", ".cursor/core/deep"],
  ["dangling.md", ".cursor/core/new.md"],
  ["docs/core", "../.cursor/core"],
  [".cursor/core/team.md", "../../shared/team.md"],
  [".cursor/core/loop", "."],
  ["src/loop", "."],
  ["src/knot", "knot"],
]) {
  symlinkSync(target, join(root, link));
}

async function flags(plan, at = root) {
  const steps = plan.steps.map((step, index) => ({ name: `s${index}`, ...step }));
  const data = await orchestrate({ action: "plan", root: at, plan: { ...plan, steps } });
  return data.steps.map((step) => step.requires_special_approval);
}

const modifying = (path) => ({ steps: [{ run: ["true"], modifies: [path] }] });

const ANYWHERE = [
  RULES,
  "/.cursor/core/",
  "/.cursor/core/new/x.md",
  "./.cursor//core",
  ".cursor\\core\\rules.md",
  ".Cursor/CORE/x",
  ".cursor",
  ".",
  "..",
  "/",
  "src/../.cursor/core/x",
  "../repo/.cursor/core/x",
  "*",
  "**/*.md",
  ".c*/c?re/new.md",
  ".cursor/*",
  ".cursor/[c]ore",
  "{src/a,.cursor/{b,core}}/x",
  "src/*/../../.cursor/core/x",
];

const THROUGH_LINKS = ["alias/rules.md", "al*/x", "deep/../rules.md", "dangling.md", "docs", "docs/*/x.md"];
const LINKED_IN = ["shared/team.md", "shared"];
const BY_SETTINGS = ["config", "config/*.json", "infra/main.tf", "freshmap.json"];
const FLAGGED = [...ANYWHERE, ...THROUGH_LINKS, ...LINKED_IN, ...BY_SETTINGS];

const BESIDE_THE_CORE = [".cursor/core-notes/x", ".cursor/core.md", ".cursor/rules/*.mdc", ".cursor/*.json"];
const IN_SOURCES = ["src", "src/**", "src/[id]/a.ts", "src/knot/x", "src/.cursor/core/x"];
const LEADING_AWAY = [".cursor/core/../notes.md", "../other/.cursor/core"];
const ELSEWHERE = ["*.txt", "docs/a.md", "shared/other.md", "config/**/*.md"];

test.each([...FLAGGED, ...BESIDE_THE_CORE, ...IN_SOURCES, ...LEADING_AWAY, ...ELSEWHERE])(
  "modifying %s is flagged exactly if it reaches a protected path",
  async (path) => {
    expect(await flags(modifying(path))).toEqual([FLAGGED.includes(path)]);
  },
);

test.each(ANYWHERE)("modifying %s is flagged before the folder exists", async (path) => {
  expect(await flags(modifying(path), project())).toEqual([true]);
});

test("an absolute path is flagged", async () => {
  expect(await flags(modifying(join(root, RULES)))).toEqual([true]);
});

test.each([
  ["render", ["--output", ".cursor/core/map.md"], true],
  ["render", ["-o", RULES], true],
  ["map", [`-qo${RULES}`], true],
  ["map", ["--template", ".cursor/core/map.tmpl"], false],
  ["map", ["--output=alias/map.md"], true],
  ["patch", ["--state-dir", ".cursor/core/state"], true],
  ["validate", ["--root", ".cursor/core"], true],
  ["map", ["--incremental", ".cursor/core"], true],
  ["map", ["--incremental", "--changed-files", RULES], false],
  ["render", ["--output", "*"], false],
  ["validate", [RULES], false],
  ["hash", ["--root", ".cursor/core"], false],
  ["install", ["cursor"], false],
])("the script %s with %j is flagged: %p", async (script, args, flagged) => {
  expect(await flags({ steps: [{ script, args }] })).toEqual([flagged]);
});

test("install is flagged where the settings protect what it writes", async () => {
  const guarded = project({ "freshmap.json": { protected_paths: [".claude/settings.json"] } });
  const steps = ["claude", "git"].map((host) => ({ script: "install", args: [host] }));
  expect(await flags({ steps }, guarded)).toEqual([true, false]);
});

test("a state folder in the input flags each script that it is carried to", async () => {
  const steps = [{ script: "hash", args: ["-"] }, { script: "patch" }, { run: ["true"] }, { script: "render" }];
  expect(await flags({ input: { state_dir: "alias/state" }, steps })).toEqual([false, true, false, false]);
});

test("a plan can set the flag", async () => {
  expect(await flags({ steps: [{ run: ["true"], requires_special_approval: true }] })).toEqual([true]);
});

test("a protected path with a leading slash is the project's own, and else the system's", async () => {
  const at = project({ "usr/a.md": "", "../team/a.md": "" });
  const team = join(at, "../team");
  write(at, { "freshmap.json": { protected_paths: ["/usr", team] } });
  const steps = ["usr/a.md", "/usr/a.md", "../team/a.md", "src"].flatMap((path) => modifying(path).steps);
  expect(await flags({ steps }, at)).toEqual([true, true, true, false]);
});

test("a glob among the protected paths is refused, not left to protect nothing", async () => {
  const guarded = project({ "freshmap.json": { protected_paths: ["*.lock"] } });
  await expect(flags(modifying("a.lock"), guarded)).rejects.toThrow("protected_paths");
});
