// Diffs, compared with real git.
import { expect, test } from "bun:test";
import { unifiedDiff } from "../../lib/validate/unified-diff.ts";
import { git, project, read, write } from "../support/project.ts";

const lines = (word) => Array.from({ length: 1500 }, (_, n) => `${word} ${n}`).join("\n");

test.each([
  ["CRLF and a BOM", "원고/1 장.md", "\uFEFFa\r\nb\r\n", "\uFEFFa\r\nc\r\n"],
  ["a lost final newline", 'q"\x1b\n.md', "a\n", "a"],
  ["an emptied file", "a.md", "a\n", ""],
  ["a rewrite past the edit limit", "a.md", lines("old"), `${lines("new")}\n`],
  ["a large filling of an empty file", "a.md", "", lines("x") + lines("y")],
])("git applies the diff of %s", (_, path, before, after) => {
  const diff = unifiedDiff(path, Buffer.from(before), Buffer.from(after));
  const root = project({ [path]: before });
  write(root, { "change.diff": diff });
  git(root, "apply", "change.diff");
  expect(read(root, path)).toBe(after);
});

test("binary files are only said to differ, and Hangul names stay readable", () => {
  expect(unifiedDiff("표.png", Buffer.from([255]), Buffer.from("a"))).toBe(
    "Binary files a/표.png and b/표.png differ\n",
  );
});
