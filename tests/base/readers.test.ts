// Settings and lists as people and other programs write them.
import { expect, test } from "bun:test";
import { parsePathList } from "../../lib/base/input/path-list.ts";
import { parsePiped } from "../../lib/base/input/piped.ts";
import { parseSettings } from "../../lib/base/input/settings.ts";

test("settings may have comments and trailing commas, or be empty", () => {
  expect(parseSettings('{ /* [[ */ "exclude": ["a",], // {\n}')).toEqual({ exclude: ["a"] });
  expect(parseSettings("\n")).toEqual({});
});

test.each([
  ['{"exclud": []}', 'the field "exclud" is not a known field'],
  ['{"exclude": ["a", 1]}', 'the field "exclude[1]" is wrong'],
  ['{"max_parse_bytes": 16777217}', 'the field "max_parse_bytes" is wrong'],
  ['{\n"lang": "ko"\n"exclude": []}', "comma expected on line 3"],
  ["[]", "expected an object"],
  ["{\0}\0", "Save it as UTF-8"],
])("the settings %j are refused, naming the cause", (text, cause) => {
  expect(() => parseSettings(text)).toThrow(cause);
});

test("JSON may nest 200 deep, and no deeper", () => {
  const nested = (depth) => `{"x":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)},"y":"${"[".repeat(300)}"}`;
  expect(parsePiped(nested(200), {})).toEqual({});
  expect(() => parsePiped(nested(201), {})).toThrow("nests deeper than 200");
  expect(() => parseSettings(nested(201))).toThrow("nests deeper than 200");
});

test("a list may have any line ending, blank lines and git's quoting", () => {
  const text = 'a b.ts\r\n\r\n"src/\\354\\243\\274.ts"\n"t\\tq\\".ts"\rlast\n\n';
  expect(parsePathList(text, false)).toEqual(["a b.ts", "src/주.ts", 't\tq".ts', "last"]);
});

test("a NUL-separated list is taken to the letter, and needs -z", () => {
  expect(parsePathList('"q"\0x\ny\0\n', true)).toEqual(['"q"', "x\ny"]);
  expect(() => parsePathList("a\0b\0", false)).toThrow("Add -z");
});

test("a list whose first name opens with a brace is not taken for JSON", () => {
  expect(parsePiped("{id}.ts\n", { list: true }).files).toEqual(["{id}.ts"]);
});

test("an envelope that lacks its status is refused, not taken for bare data with no files", () => {
  expect(() => parsePiped('{"data":{"files":["a"]},"error_message":null}', {})).toThrow('"status" is missing');
  expect(parsePiped('{"files":["a"],"error_message":"from a step"}', {}).files).toEqual(["a"]);
});
