// Runs the snippets that users copy, as they are written.
import { expect, test } from "bun:test";
import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { shellWord } from "../../../lib/base/text.ts";
import { declaring } from "../../support/map.ts";
import { project, read, repository, write } from "../../support/project.ts";
import { checkout, until } from "../../support/run.ts";
import { sh } from "../../support/script.ts";
import { awkwardProject } from "./support.ts";

const FILES = { "src/cart.ts": declaring("Cart") };
const snippet = (name) => join(checkout, "templates/hooks", name);

const mapOf = (root) => (existsSync(join(root, ".freshmap/repo.md")) ? read(root, ".freshmap/repo.md") : "");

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
