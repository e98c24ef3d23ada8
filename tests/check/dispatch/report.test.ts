// An agent's report, compared with the disk.
import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseReport, resolveMentions } from "../../../lib/check/dispatch/report.ts";
import { map, patch, query } from "../../../scripts/index.ts";
import { project, repository, write } from "../../support/project.ts";
import { run } from "../../support/run.ts";

const KNOWN = ["src/cart.ts", "src/db.ts", "pkg/__init__.py", "app/(shop)/[id]/page.tsx", "문서/설정 1.md", "Makefile"];

async function named(text) {
  const { paths, mentions } = await parseReport(text, "It");
  return [...new Set(mentions ? resolveMentions(mentions, "/p", new Set(KNOWN), new Set(KNOWN)) : paths)];
}

test.each([
  ['["a.ts", {"path": "b.ts"}]', ["a.ts", "b.ts"]],
  [
    '{"status": "success", "data": {"filesChanged": ["a.ts"], "deleted_files": ["b.ts"], "summary": "c.ts"}}',
    ["a.ts", "b.ts"],
  ],
  ['// by the agent\r\n{"files": ["a.ts",],}', ["a.ts"]],
  ['```json\r\n["a.ts"]\r\n```\r\n', ["a.ts"]],
  ['Done.\n\n```sh\nls\n```\n\n```json\n{"changed_files": ["a.ts"]}\n```\nBye.', ["a.ts"]],
  ['Changed `src/cart.ts`. The manifest has:\n\n```json\n{"files": ["dist"]}\n```\n', ["src/cart.ts"]],
  ['M\ta.ts\r\nR100\tb.ts\tc d.ts\r\n?? "\\354\\243\\274.ts"\r\n', ["a.ts", "b.ts", "c d.ts", "주.ts"]],
  [
    "I fixed cart.ts (see `total()`, e.g. `cart.items`) and /p/src/db.ts:12, for Node.js 2.0.",
    ["src/cart.ts", "src/db.ts"],
  ],
  [
    "- pkg/__init__.py: new\n- **Makefile**\n- `src/crat.ts` — typo\n- Tests pass",
    ["pkg/__init__.py", "Makefile", "src/crat.ts"],
  ],
  ["| File | What |\n|---|---|\n| app/(shop)/[id]/page.tsx | new |\n", ["app/(shop)/[id]/page.tsx"]],
  [
    "# Done\nLike `src/db.ts`.\n## Files changed\n### API\n- [it](src/cart.ts#L3)\n## Notes\n`Makefile`",
    ["src/cart.ts"],
  ],
  ["Changed `src/cart.ts`.\n\nI did not touch `src/db.ts`.\n\nFiles read:\n- Makefile\n", ["src/cart.ts"]],
  ["## 수정 파일\n- `문서/설정 1.md`\n- src/cart.ts를 고침\n## 참고\n- src/db.ts", ["문서/설정 1.md", "src/cart.ts"]],
  ["Result:\n```\n M src/cart.ts\nbun test src/db.ts\n```\n[docs](https://example.com/a.md)", ["src/cart.ts"]],
])("%j names %j", async (text, paths) => {
  expect(await named(text)).toEqual(paths);
});

const FILES = { "a.md": "one", "b.md": "one", "c.md": "one", "old/d.md": "one", ".gitignore": "*.log" };

test.each([map, patch])(
  "what differs is listed, though a query has updated the cache meanwhile: %#",
  async (update) => {
    const root = project(FILES);
    await update({ root });
    const listed = ["a.md", "c.md", "old", "missing.md", "../outside.md", "x.log"];
    write(root, {
      "a.md": "two",
      "b.md": "two",
      ".cursor/core/r.md": "",
      "x.log": "",
      "report.txt": listed.join("\n"),
    });
    rmSync(join(root, "old"), { recursive: true });
    await query({ root, kind: "search", text: "two" });
    await update({ root, keepBaseline: true });
    const report = join(root, "report.txt");
    const found = {
      unreported: [".cursor/core/r.md", "b.md"],
      unchanged: ["../outside.md", "c.md", "missing.md"],
      protected: [".cursor/core/r.md"],
      skipped: [{ path: "x.log" }],
    };
    await expect(update({ root, report, strictReport: true })).rejects.toMatchObject({
      code: "report_mismatch",
      details: found,
    });
    expect(await update({ root, report })).toMatchObject(found);
    expect((await update({ root, report })).unchanged).toContain("a.md");
  },
);

test("with no earlier map it is compared with HEAD, or says that it cannot be", async () => {
  const [tracked, bare] = [repository(FILES), project(FILES)];
  for (const root of [tracked, bare]) write(root, { "a.md": "two" });
  const compare = (cwd) => run(["patch", "--report", "-"], { cwd, input: "\uFEFF- `b.md`\r\n" });
  expect((await compare(tracked)).data).toMatchObject({
    unreported: ["a.md"],
    unchanged: ["b.md"],
    compared_with: "HEAD",
  });
  expect(await compare(bare)).toMatchObject({
    data: { unreported: [], unchanged: [], compared_with: null },
    stderr: expect.stringContaining("could not be compared"),
  });
});
