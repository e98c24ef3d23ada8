// Editing a host's settings as text.
import { expect, test } from "bun:test";
import fc from "fast-check";
import { hostLine } from "../../../lib/agents/install/command-line.ts";
import { isWired, unwire, wire } from "../../../lib/agents/install/host-settings.ts";
import { parseJsonc } from "../../../lib/base/input/json.ts";
import { damagedText, expectNamedOutcome } from "../../support/fuzz.ts";

const handler = { type: "command", command: hostLine("/f/freshmap.ts", ["bun", "/f/freshmap.ts", "hook", "claude"]) };
const WIRING = {
  hooks: { SessionStart: [{ hooks: [handler] }], PostToolUse: [{ matcher: "Read", hooks: [handler] }] },
};
const parse = (text) => parseJsonc(text.replace(/^\uFEFF/, ""), "file");
const theirs = { matcher: "Write", hooks: [{ type: "command", command: "freshmap hook claude | tee 기록.log" }] };

/** A value as a person might lay it out, with any gap between any two tokens. */
function laidOut(value, gaps, trailingCommas) {
  let next = 0;
  const gap = () => gaps[next++ % gaps.length];
  const list = (items) => items.join(",") + (trailingCommas && items.length > 0 ? "," : "") + gap();
  const text = (each) => {
    if (Array.isArray(each)) return `${gap()}[${list(each.map(text))}]${gap()}`;
    if (typeof each !== "object") return gap() + JSON.stringify(each) + gap();
    return `${gap()}{${list(Object.entries(each).map(([key, inner]) => `${text(key)}:${text(inner)}`))}}${gap()}`;
  };
  return text(value);
}

const entries = fc.array(fc.constant(theirs), { minLength: 1, maxLength: 2 });
const settings = fc.record(
  {
    env: fc.constant({ URL: "http://a/b", NOTE: "/* , */ }" }),
    hooks: fc.oneof(fc.record({ PostToolUse: entries, Stop: entries }), fc.record({ Stop: entries })),
    model: fc.constant("x"),
  },
  { requiredKeys: ["env"] },
);
const gap = fc.constantFrom("", "", " ", "\n", "\n\t", "\r\n    ", " // 메모, ]\n", "/* } */", "\n\n");
const files = fc
  .tuple(settings, fc.array(gap, { minLength: 1, maxLength: 9 }), fc.boolean(), fc.constantFrom("", "\uFEFF"))
  .map(([value, gaps, commas, bom]) => bom + laidOut(value, gaps, commas));

test("in any layout, wiring only adds, and unwiring gives the same bytes back", () => {
  const property = fc.property(files, (file) => {
    const wired = wire(file, WIRING, "file");
    const { hooks = {}, ...rest } = parse(file);
    const PostToolUse = [...(hooks.PostToolUse ?? []), ...WIRING.hooks.PostToolUse];
    expect(parse(wired)).toEqual({ ...rest, hooks: { ...hooks, ...WIRING.hooks, PostToolUse } });
    expect([isWired(file, WIRING, "file"), isWired(wired, WIRING, "file")]).toEqual([false, true]);
    expect(unwire(wired, "file")).toBe(file);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test("new entries follow the file's indentation and line ends, and a comment stays on its line", () => {
  const wired = wire('{\r\n\t"model": "x" // why\r\n}\r\n', { hooks: { Stop: [{ command: "c" }] } }, "file");
  const lines = ["{", '\t"model": "x", // why', '\t"hooks": {', '\t\t"Stop": [', "\t\t\t{", '\t\t\t\t"command": "c"'];
  expect(wired).toBe([...lines, "\t\t\t}", "\t\t]", "\t}", "}", ""].join("\r\n"));
});

test("what the user added since stays, even inside our entry", () => {
  const value = parse(wire(undefined, WIRING, "file"));
  value.hooks.PostToolUse[0].hooks.push(...theirs.hooks);
  value.hooks.SessionStart.push(theirs);
  expect(JSON.parse(unwire(JSON.stringify(value), "file"))).toEqual({
    hooks: { SessionStart: [theirs], PostToolUse: [{ matcher: "Read", hooks: theirs.hooks }] },
  });
});

test("a comment before our entry does not swallow what follows it", () => {
  const file = `{"hooks": {"Stop": [ // note\n${JSON.stringify({ hooks: [handler] })}, ${JSON.stringify(theirs)}]}}`;
  expect(parse(unwire(file, "file"))).toEqual({ hooks: { Stop: [theirs] } });
});

test("of two properties with one name, the one that the host reads is wired", () => {
  expect(JSON.parse(wire('{"hooks": {"Stop": []}, "hooks": {}}', WIRING, "file"))).toEqual(WIRING);
});

test("a damaged file gives a named failure or valid settings", async () => {
  const property = fc.asyncProperty(
    damagedText(wire(JSON.stringify({ hooks: { Stop: [theirs] } }), WIRING, "f")),
    (file) => expectNamedOutcome(() => parse(wire(unwire(file, "file"), WIRING, "file")).hooks, ["bad_input"]),
  );
  await fc.assert(property, { seed: 2, numRuns: 300 });
});
