// `npm run test:hosts`: what the real clients pass on to a model. It needs Linux, `unshare` and `ip`, and npm to install them.

import { beforeAll, expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { NOTICE } from "../../lib/validate/messages.ts";
import { APP } from "../agents/hosts/support.ts";
import { succeed } from "../support/map.ts";
import { project, read, repository, write } from "../support/project.ts";
import { checkout, start } from "../support/run.ts";
import { commands } from "../support/script.ts";
import { CLIENTS } from "./clients.ts";

/** Set FRESHMAP_TEST_CLIENTS to a temporary folder to keep the clients between runs. */
const folder = process.env.FRESHMAP_TEST_CLIENTS ?? project();

const TASK = "Fix the rounding of the invoice discount";
const FILES = {
  ...APP,
  "lib/a.md": "one\n",
  "lib/bill.ts": 'import { roundInvoiceDiscount } from "./invoice";\nroundInvoiceDiscount(1);\n',
  ".cursor/core/rules.md": "one\n",
  "lib/invoice.ts": "export function roundInvoiceDiscount(cents: number) {\n  return Math.round(cents);\n}\n",
};

beforeAll(() => {
  write(folder, { "package.json": { private: true } });
  const releases = Object.values(CLIENTS).map(({ release }) => release);
  execFileSync("npm", ["install", "--no-audit", "--no-fund", "--save-exact", ...releases], { cwd: folder });
}, 600_000);

/** All the text in a request. */
function textOf(value) {
  return typeof value === "object" && value !== null ? Object.values(value).map(textOf).join("\n") : String(value);
}

/** The text of each request that the model got. The client has no network, no environment and a new home. */
async function converse(id, root, turns, before) {
  const environment = [`HOME=${project()}`, `PATH=${commands}:${process.env.PATH}`];
  // With its own process ids too, whatever the client leaves running ends with it.
  const isolated = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--mount-proc"];
  const offline = [...isolated, "sh", "-c", 'ip link set lo up && env -i "$@"', "sh"];
  const command = [...offline, ...environment, process.execPath, join(import.meta.dirname, "converse.ts")];
  const program = join(folder, "node_modules", CLIENTS[id].program ?? `.bin/${id}`);
  const { code, stdout, stderr } = await start(command, { input: { id, program, root, turns, before } }).done;
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout).map(textOf);
}

async function installed(id, ...args) {
  const root = repository(FILES);
  await succeed(root, ["install", CLIENTS[id].target ?? id, ...args]);
  return root;
}

const times = (text, words) => text.split(words).length - 1;

test.each([...Object.keys(CLIENTS).map((id) => [id, id]), ["copilot", "claude"]])(
  "%s, installed as %s, passes on the briefing, the leads, the news and an answer of the MCP server",
  async (id, target) => {
    const { read: view, edit, shell, query } = CLIENTS[id];
    const root = await installed(target, "--mcp");
    const calls = [
      view(join(root, "lib/a.md")),
      view(join(root, "b.md")),
      edit(join(root, "b.md"), "first", "my own"),
      shell(`cd lib && ${root}/.freshmap/query env DATABASE_URL`),
      query({ kind: "route", text: "POST /api/links/42" }),
    ];
    const requests = await converse(id, root, [
      { prompt: "Hello there", calls },
      { prompt: TASK, changes: { "lib/a.md": "by the user\n" } },
    ]);
    const [first, endOfTurn, resumed] = [requests[0], requests[calls.length], requests.at(-1)];
    expect(times(first, "freshmap: a briefing")).toBe(1);
    expect(read(root, "b.md")).toBe("my own\n");
    expect(endOfTurn).toContain("DATABASE_URL  lib/db.ts:2");
    expect(endOfTurn).toContain("id=42");
    expect(endOfTurn).not.toMatch(/freshmap: files/);
    expect([times(resumed, "+by the user"), times(resumed, NOTICE.en)]).toEqual([1, 1]);
    expect(resumed).toMatch(/freshmap: files that match.*\n.*lib\/invoice\.ts/);
  },
);

test.each(Object.keys(CLIENTS))("%s passes on a change that lands just before an edit of another file", async (id) => {
  const { read: view, edit } = CLIENTS[id];
  const root = await installed(id);
  const editing = { ...edit(join(root, "b.md"), "first", "my own"), changes: { "a.md": "by the user\n" } };
  const calls = [view(join(root, "a.md")), view(join(root, "b.md")), editing];
  const last = (await converse(id, root, [{ prompt: "Hello there", calls }])).at(-1);
  expect(last.match(/^- .*: changed/gm)).toEqual(["- a.md: changed"]);
  expect(last).toContain("+by the user");
});

test("claude shows the change to a file that it edited once, and is followed into a work tree", async () => {
  const { read: view, edit, shell } = CLIENTS.claude;
  const root = await installed("claude");
  const calls = [
    view(join(root, "b.md")),
    edit(join(root, "b.md"), "first", "my own"),
    { ...shell("true"), changes: { "b.md": "in the checkout\n" } },
    { name: "EnterWorktree", input: { name: "side" } },
    view(join(root, ".claude/worktrees/side/a.md")),
    { ...shell("true"), changes: { ".claude/worktrees/side/a.md": "in the work tree\n" } },
  ];
  const last = (await converse("claude", root, [{ prompt: "Hello there", calls }])).at(-1);
  expect([times(last, "- b.md: changed"), times(last, "in the checkout")]).toEqual([1, 1]);
  expect(last).toContain(`a briefing on the project in ${root}/.claude/worktrees/side\n`);
  expect(last).toContain("+in the work tree");
});

/** A stale write and its repetition, a write to a protected file, and an edit that breaks another file. */
async function expectGuarded(id, root, before, more = []) {
  const { read: view, write: overwrite, edit } = CLIENTS[id];
  const [notes, invoice, rules] = ["b.md", "lib/invoice.ts", ".cursor/core/rules.md"].map((path) => join(root, path));
  // Claude Code refuses a stale overwrite itself, before any hook, and Copilot CLI has no tool for one.
  const writesWhole = !["claude", "copilot"].includes(id);
  const [stale, redone] = writesWhole
    ? [overwrite(notes, "mine\n"), overwrite(notes, "mine, and theirs\n")]
    : [edit(notes, "first", "mine"), edit(notes, "first", "mine")];
  const [head, renamed] = ["roundInvoiceDiscount", "round"].map((name) => `export function ${name}(cents: number) {`);
  const calls = [
    ...[notes, invoice, rules].map(view),
    { ...stale, changes: { "b.md": "first, and theirs\n" } },
    redone,
    edit(rules, "one", "none"),
    edit(invoice, head, renamed),
    ...more,
  ];
  const requests = await converse(id, root, [{ prompt: "Hello there", calls, requests: calls.length + 2 }], before);
  const last = requests.at(-1);
  expect(requests[4]).toMatch(/freshmap refused this write.*\+first, and theirs/s);
  expect(read(root, "b.md")).toBe("mine, and theirs\n");
  expect(read(rules)).toBe("one\n");
  expect([requests.length, requests.at(-2).includes("have broken the following")]).toEqual([calls.length + 2, false]);
  expect(last).toMatch(/have broken the following.*\nlib\/bill\.ts:1: error/);
  return last;
}

test.each([...Object.keys(CLIENTS).map((id) => [id, id]), ["copilot", "claude"]])(
  "%s, installed as %s, has a stale write refused and redone, a protected file kept, and its turn sent back once",
  async (id, target) => {
    await expectGuarded(id, await installed(target));
  },
);

test.each(["claude", "codex", "copilot"])(
  "%s gets the same from the plugin, with its skill and its server",
  async (id) => {
    const marketplace = project();
    for (const path of [".claude-plugin", "templates/plugin"])
      cpSync(join(checkout, path), join(marketplace, path), { recursive: true });
    const before = [
      ["plugin", "marketplace", "add", marketplace],
      ["plugin", id === "codex" ? "add" : "install", "freshmap@freshmap"],
    ];
    const asked = CLIENTS[id].query({ kind: "route", text: "POST /api/links/42" });
    const name = id === "claude" ? "mcp__plugin_freshmap_freshmap__query" : asked.name;
    const last = await expectGuarded(id, repository(FILES), before, [{ ...asked, name }]);
    expect([times(last, "freshmap: a briefing"), last.includes("id=42")]).toEqual([1, true]);
    expect(last).toMatch(/skills\/freshmap|Use it before searching a codebase/);
  },
);
