// The leads that a prompt gets, and the index behind them.
import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { leadsText } from "../../lib/agents/hosts/leads.ts";
import { withLock } from "../../lib/base/io/lock.ts";
import { openProject } from "../../lib/base/io/project.ts";
import { findLeads } from "../../lib/query/search/io/leads.ts";
import { APP, claude } from "../agents/hosts/support.ts";
import { project, write } from "../support/project.ts";
import { RUNTIMES, until } from "../support/run.ts";

const TASK = "Fix the rounding of the invoice discount";
const SHOP = { ...APP, "lib/invoice.ts": "export function roundInvoiceDiscount(cents: number) {}\n" };
const LEADS = /^freshmap: files that match.*\n- lib\/invoice\.ts\n {2}1: export function roundInvoiceDiscount/;

async function indexed(root, text, file) {
  const opened = await openProject({ root });
  await until(async () => (await findLeads(opened, text)).matches[0]?.file === file, `${file} in the index`);
}

test.each(RUNTIMES)("a large project's index is built in the background, and follows an edit: %s", async (runtime) => {
  const notes = Array.from({ length: 120 }, (_, index) => [`notes/${index}.txt`, `note ${index}\n`]);
  const root = project({ ...SHOP, ...Object.fromEntries(notes) });
  const agent = claude(root, { runtime });
  expect(await agent.prompt(TASK)).toBe("");
  expect(existsSync(join(root, ".freshmap"))).toBe(false);
  await agent.send("SessionStart");
  await indexed(root, TASK, "lib/invoice.ts");
  write(root, { "lib/refund.ts": "export function refundShipping() {}\n" });
  await agent.wrote("lib/refund.ts");
  await indexed(root, "refund shipping", "lib/refund.ts");
  expect(await agent.prompt(TASK)).toMatch(LEADS);
});

test("a task gets leads at once, but chat, a host's message and a prompt that would have to wait get none", async () => {
  const root = project(SHOP);
  const agent = claude(root);
  await agent.send("SessionStart");
  expect(await agent.prompt(TASK)).toMatch(LEADS);
  const prompts = ["Thanks, that looks good to me", "Translate the weather report", `<task-notification>${TASK}`];
  for (const prompt of prompts) expect(await agent.prompt(prompt)).toBe("");
  expect(await withLock(join(root, ".freshmap/index/search.lock"), 30, () => agent.prompt(TASK))).toBe("");
});

test("a host's own settings are no lead", async () => {
  const agent = claude(project({ ...SHOP, ".github/hooks/freshmap.json": { note: TASK } }));
  await agent.send("SessionStart");
  const leads = await agent.prompt(TASK);
  expect(leads).toMatch(LEADS);
  expect(leads).not.toContain(".github");
});

test("the briefing that Gemini puts before a prompt is not searched for", async () => {
  const agent = claude(project(SHOP), { via: "gemini" });
  const briefing = await agent.send("SessionStart");
  const prompt = `<hook_context>${briefing}</hook_context>\n\n${TASK}`;
  expect(await agent.send("BeforeAgent", { prompt })).toMatch(LEADS);
});

test("with leads turned off, no index is built or asked", async () => {
  const root = project({ ...SHOP, "freshmap.json": { hook_leads: false } });
  await claude(root).send("SessionStart");
  expect(existsSync(join(root, ".freshmap/index"))).toBe(false);
  write(root, { "freshmap.json": {} });
  await claude(root).send("SessionStart");
  write(root, { "freshmap.json": { hook_leads: false } });
  expect(await claude(root).prompt(TASK)).toBe("");
});

test("leads keep to 1,200 bytes, names first, and a file's text cannot start a line", () => {
  const hits = [1, 2].map((line) => ({ line, text: `a\n- ${"할인".repeat(99)}` }));
  const text = leadsText(
    ["a", "b", "c", "d", "e"].map((name) => ({ file: name.repeat(90), hits })),
    "ko",
  );
  expect(Buffer.byteLength(text)).toBeWithin(800, 1201);
  expect(text.match(/^- /gm)).toHaveLength(5);
});
