// How a command line is split.
import { expect, test } from "bun:test";
import { parseFlags } from "../../lib/base/input/flags.ts";

const FLAGS = {
  quiet: { type: "boolean", short: "q" },
  null: { type: "boolean", short: "z" },
  output: { type: "string", short: "o" },
  exclude: { type: "list" },
};

test.each([
  [["-qz", "a", "-"], { quiet: true, null: true }, ["a", "-"]],
  [["-qo", "a", "b"], { quiet: true, output: "a" }, ["b"]],
  [["-omy map.md"], { output: "my map.md" }, []],
  [["--output=-a=b", "--exclude=", "--exclude", "x y"], { output: "-a=b", exclude: ["", "x y"] }, []],
  [["--output", "-"], { output: "-" }, []],
  [["--force fails", "--", "-q", "--"], {}, ["--force fails", "-q", "--"]],
])("%j", (args, flags, operands) => {
  expect(parseFlags(args, FLAGS)).toEqual({ flags, operands });
});

test.each([
  [["-qx"], 'Unknown flag "-x"'],
  [["--constructor"], 'Unknown flag "--constructor"'],
  [["--quiet=1"], "--quiet takes no value"],
  [["-q-"], "Unknown flag"],
  [["-o"], "-o needs a value"],
  [["--output", "-q"], "--output=VALUE"],
  [["-oa", "--output=b"], "--output is given twice"],
])("%j is refused", (args, words) => {
  expect(() => parseFlags(args, FLAGS)).toThrow(words);
});
