// Runs the manual's recipes and the snippets that users copy, as they are written.
import { expect, test } from "bun:test";
import { chmodSync, copyFileSync, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { shellWord } from "../../../lib/base/text.ts";
import { declaring } from "../../support/map.ts";
import { git, project, read, repository, write } from "../../support/project.ts";
import { bin, checkout, ENV, start, until } from "../../support/run.ts";
import { awkwardProject } from "./support.ts";

const FILES = { "src/cart.ts": declaring("Cart") };
const snippet = (name) => join(checkout, "templates/hooks", name);
const sections = read(checkout, "docs/recipes.md").split(/^## /m).slice(1);
const RECIPES = new Map(sections.map((text) => [text.split("\n")[0], /```sh\n(.*?)```/s.exec(text)[1]]));

const tools = project({ freshmap: `#!/bin/sh\nexec ${bin().map(shellWord).join(" ")} "$@"\n` });
chmodSync(join(tools, "freshmap"), 0o755);

function sh(script, cwd, input) {
  return start(["sh", "-ec", script], { cwd, input, env: { PATH: `${tools}:${ENV.PATH}`, HOME: dirname(cwd) } }).done;
}

const mapOf = (root, path = ".freshmap/repo.md") => (existsSync(join(root, path)) ? read(root, path) : "");

const CHECKS = {
  "An agent's host": (_, stdout) => expect(stdout).toMatch(/"additionalContext":.*cart\.ts/),
  "A git hook": (root) => {
    git(root, "commit", "--allow-empty", "-m", "second");
    return until(() => mapOf(root, "MAP.md").includes("Cart"));
  },
  "A committed map, checked in CI": async (root) => {
    git(root, "commit", "-m", "second");
    git(root, "clone", ".", "../ci");
    const step = () => sh(RECIPES.get("A committed map, checked in CI").trim().split("\n").at(-1), join(root, "../ci"));
    expect((await step()).code).toBe(0);
    write(root, { "../ci/src/cart.ts": declaring("Basket") });
    expect(await step()).toMatchObject({ code: 1, data: { code: "stale" } });
  },
  "A dispatch report piped in": (root) => expect(mapOf(root)).toContain("Cart"),
  "A daily full scan": (root, stdout) => expect(stdout).toContain(` map ${root} --quiet`),
  "Many projects from cron": (root, stdout) => expect([stdout, mapOf(root).includes("Cart")]).toEqual(["", true]),
};

test.each([...RECIPES])("the recipe works: %s", async (title, script) => {
  const root = repository({ ...FILES, "package.json": { name: "shop" } });
  const { code, stdout, stderr } = await sh(script, root);
  expect(code, stdout + stderr).toBe(0);
  await CHECKS[title](root, stdout);
});

test("rescan.sh takes a list as an editor saves it, and goes on past a project that fails", async () => {
  const [first, second] = [project(FILES), awkwardProject(FILES)];
  write(first, { "../list": `\uFEFF${first}\r\n\r\n/no/such/project\r\n${second}` });
  const { code, stdout } = await sh(`${shellWord(snippet("rescan.sh"))} ../list`, first);
  expect([code === 0, stdout.match(/^Failed: .*/gm)]).toEqual([false, ["Failed: /no/such/project"]]);
  expect([first, second].map((root) => existsSync(join(root, ".freshmap/.project-map-cache.json")))).toEqual([
    true,
    true,
  ]);
});

test("the git hook and the editors' settings work when copied", async () => {
  const root = repository(FILES);
  copyFileSync(snippet("git-hook.sh"), join(root, ".git/hooks/post-checkout"));
  await sh("git checkout -b side", root);
  await until(() => mapOf(root).includes("Cart"));
  const commands = {
    SessionStart: JSON.parse(read(snippet("claude.json"))).hooks.SessionStart[0].hooks[0].command,
    sessionStart: JSON.parse(read(snippet("cursor.json"))).hooks.sessionStart[0].command,
  };
  for (const [name, command] of Object.entries(commands)) {
    expect((await sh(command, root, { hook_event_name: name, session_id: "s" })).stdout).toContain("cart.ts");
  }
  expect(read(checkout, "docs/mcp.md")).toContain(read(snippet("mcp.json")));
});
