// Editing a git hook as text.
import { expect, test } from "bun:test";
import fc from "fast-check";
import { isShellScript, withBlock, withoutBlock } from "../../../lib/agents/install/hook-script.ts";

test("blocks of two projects go in and come out in any order, and leave the script's bytes", () => {
  const line = fc.constantFrom(
    "#!/bin/sh",
    "exit 3",
    "",
    "# \xFF",
    '. "$(dirname -- "$0")/_/husky.sh"',
    "\xEF\xBB\xBF",
  );
  const script = fc.tuple(fc.array(line, { maxLength: 5 }), fc.constantFrom("\n", "\r\n"));
  const property = fc.property(script, fc.shuffledSubarray([".", "./a"], { minLength: 2 }), ([lines, eol], order) => {
    const text = lines.join(eol);
    const both = withBlock(withBlock(withBlock(text, ".", "old"), "./a", "two"), ".", "one");
    expect([both.includes("\nold\n"), withBlock(both, "./a", "two")]).toEqual([false, both]);
    expect(order.reduce((rest, project) => withoutBlock(rest, project), both)).toBe(text);
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});

test("a block that lost its closing line takes none of the user's lines with it", () => {
  const broken = withBlock("#!/bin/sh\nmine\n", ".", "one").replace("# <<< freshmap\n", "");
  const text = broken + withBlock("", "./a", "two");
  expect(withoutBlock(text, ".")).toBe(text);
});

test.each([
  ["#!/bin/sh\n", true],
  ["#! /usr/bin/env -S bash -eu\n", true],
  ["#!/bin/zsh", true],
  ["npm test\n", true],
  ["#!/bin/sh\r\n", false],
  ["#!/usr/bin/env fish\n", false],
  ["#!/usr/bin/tclsh\n", false],
  ["#!/home/sh/bin/python\n", false],
  [`#!/bin/sh\n'''exec' python3 "$0"\n'''\n`, false],
  ["\x7FELF\0", false],
])("%j is a shell script: %p", (text, expected) => {
  expect(isShellScript(text)).toBe(expected);
});
