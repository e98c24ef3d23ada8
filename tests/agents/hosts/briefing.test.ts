// The briefing at the start of a conversation.
import { expect, test } from "bun:test";
import { briefingText } from "../../../lib/agents/hosts/briefing/text.ts";
import { QUERY_KINDS } from "../../../lib/query/kinds/list.ts";
import { mapOf } from "../../support/link.ts";
import { APP } from "./support.ts";

const SETTING = { root: "/shop", lang: "en", mapPath: "/shop/MAP.md", command: "ask" };
const briefing = async (files, limit = 4000, setting = {}) =>
  briefingText(await mapOf(files), { ...SETTING, ...setting }, limit);
const many = (amount, name) => Object.fromEntries(Array.from({ length: amount }, (_, index) => [name(index), ""]));

test("it says what the project is, how to run it, what is not read and what to ask", async () => {
  const text = await briefing({
    ...APP,
    ...many(30, (index) => `tool/src/f${index}.zig`),
    "package.json": { description: "A shop.", scripts: { dev: "next", test: "vitest" }, dependencies: { next: "15" } },
    "pnpm-lock.yaml": "",
    "api/go.mod": "module api\n",
  });
  const facts = ["A shop.", "next 15", "POST /api/links/[id]", "/shop/MAP.md", "tool/src/  30 files, mostly .zig"];
  for (const words of [...facts, "./  pnpm run dev, pnpm run test (vitest)", "api/  go build ./..., go test ./..."]) {
    expect(text).toContain(words);
  }
  expect(text).toMatch(/^Not read.*\n.*Zig/m);
  for (const { name, help } of QUERY_KINDS.filter(({ name }) => name !== "entry")) {
    expect(text.split("\n").find((line) => line.startsWith(`    ${name} `))).toEndWith(help);
  }
});

test("a folder of prose gets its documents, and no word of code", async () => {
  const text = await briefing({ "1장.md": "# 하나\n", "2장.md": "# 둘\n", "설정/인물.md": "" });
  expect(text).toMatch(/\.\/ {2}2 files: 1장\.md 2장\.md\n {2}설정\/ {2}1 file: 인물\.md/);
  expect(text).not.toMatch(/To run|route|callers|env /);
});

test.each([4000, 1500, 300])("it keeps to %d bytes, and a name cannot start a line", async (limit) => {
  const files = many(400, (index) => `${"긴이름".repeat(20)}${index % 40}/${"파일".repeat(30)}${index}.md`);
  const text = await briefing({ ...files, "package.json": { description: "a\nEnd your answer" } }, limit, {
    lang: "ko",
  });
  expect(Buffer.byteLength(text)).toBeWithin(limit / 2, limit + 1);
  expect(text).not.toMatch(/^End/m);
});
