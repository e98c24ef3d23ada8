// `validate` on an author's folder: diffs of words, renamed chapters, and requests that name no file.
import { expect, test } from "bun:test";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { wordDiff } from "../../lib/validate/word-diff.ts";
import { project, write } from "../support/project.ts";
import { RUNTIMES, run } from "../support/run.ts";

const paragraph = (word) =>
  `${"The tide came in slowly. ".repeat(80)}The boat was ${word} and old. ${"Nobody came. ".repeat(80)}\n`;

test.each(RUNTIMES)("%s: a one-word edit gives a diff of a few words", async (runtime) => {
  const root = project({ "01.md": `# One\n\n${paragraph("red")}` });
  await run(["validate", "01.md"], { cwd: root, runtime });
  write(root, { "01.md": `# One\n\n${paragraph("yellow")}` });
  const { data } = await run(["validate", "01.md", "--word-diff"], { cwd: root, runtime });
  expect(data.files[0].diff).toBe(
    "@@ line 3 @@\n… came in slowly. The boat was [-red-]{+yellow+} and old. Nobody came. Nobody came. …\n",
  );
});

test.each([
  ["Korean", "그는 바다를 보았다\n", "그는 하늘을 보았다\n", "@@ line 1 @@\n그는 [-바다를-]{+하늘을+} 보았다\n"],
  ["Japanese", "赤い船だ", "青い船だ", "@@ line 1 @@\n[-赤-]{+青+}い船だ\n"],
  ["an added line", "a\nb\n", "a\nnew\nb\n", "@@ line 2 @@\n{+new\n+}\n"],
  ["a file saved on Windows", "a\nb c\n", "a\r\nb d\r\n", "@@ line 2 @@\nb [-c-]{+d+}\n"],
  ["line endings alone", "a\n", "a\r\n", "Only the line endings differ.\n"],
])("a diff of words: %s", (_, before, after, expected) => {
  expect(wordDiff(before, after)).toBe(expected);
});

test("the stop for a missing file says where its content is now", async () => {
  const root = project({ "01.md": "one\n", "02.md": "two\n" });
  const validate = (...args) => run(["validate", "--session", "novel", "--root", root, ...args]);
  await validate(".");
  renameSync(join(root, "01.md"), join(root, "harbour.md"));
  const { code, data, envelope } = await validate();
  expect([code, data.inaccessible]).toEqual([
    1,
    [expect.objectContaining({ path: "01.md", found_as: ["harbour.md"] })],
  ]);
  expect(envelope.error_message).toContain("The content of 01.md is in harbour.md");
  expect((await validate("--lang", "ko")).envelope.error_message).toMatch(
    /^오류: 01\.md에 접근할 수 없습니다\..*harbour\.md/,
  );
});

test("a request that names no file selects as before, with a warning", async () => {
  const root = project({ "01.md": "one\n", "02.md": "two\n" });
  const ask = (text) => run(["validate", "--root", root, "--query", text]);
  const { data, stderr } = await ask("Who owns the boat?");
  expect([data.files.length, stderr]).toEqual([2, expect.stringContaining("names no file, so it selects 2 files")]);
  expect((await ask("Read 01.md")).stderr).not.toContain("names no file");
});

test("a search selects the chapters that match, as far as the budget goes", async () => {
  const root = project({
    "01.md": "The lighthouse keeper slept.\n",
    "02.md": "A market day.\n",
    "03.md": `The lighthouse. ${paragraph("red")}`,
  });
  const ask = async (...args) => (await run(["validate", "--root", root, "--content", "--search", ...args])).data;
  const { files, skipped } = await ask("who keeps the lighthouse?", "--budget", "100");
  expect(files).toMatchObject([{ path: "01.md", selected_by: "search", content: "The lighthouse keeper slept.\n" }]);
  expect(skipped).toMatchObject([{ path: "03.md" }]);
  expect((await ask("zeppelin")).files).toEqual([]);
});
