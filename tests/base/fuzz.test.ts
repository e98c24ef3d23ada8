// Whatever they are given, the readers give a value or a failure that names its cause.
import { expect, test } from "bun:test";
import fc from "fast-check";
import { failureEnvelope, UpstreamFailure } from "../../lib/base/envelope.ts";
import { trackedPaths } from "../../lib/base/files/git-index.ts";
import { isIgnored } from "../../lib/base/files/ignore-rules.ts";
import { parseFlags } from "../../lib/base/input/flags.ts";
import { parsePiped } from "../../lib/base/input/piped.ts";
import { parseSettings } from "../../lib/base/input/settings.ts";
import { UPDATE_FLAGS } from "../../lib/patch/io/update-flags.ts";
import { hash } from "../../scripts/hash.ts";
import { patch } from "../../scripts/patch.ts";
import { damagedJson, damagedText, expectNamedOutcome } from "../support/fuzz.ts";
import { project } from "../support/project.ts";

const OPTIONS = { seed: 3, numRuns: 1000 };
const pieces = (...parts) => fc.array(fc.constantFrom(...parts), { maxLength: 8 }).map((some) => some.join(""));

test("envelopes", () => {
  const data = { root: "/p", state_dir: "/s", scope: "listed", exclude: ["x"], files: [{ path: "a" }, "b"] };
  const input = damagedJson({ status: "success", data, error_message: null });
  const property = fc.property(input, fc.boolean(), (text, list) => {
    try {
      const { files = [], root = "" } = parsePiped(text, { list, nul: false });
      expect([root, ...files].every((path) => typeof path === "string")).toBe(true);
    } catch (error) {
      const envelope = failureEnvelope(error);
      expect(Object.keys(envelope)).toEqual(["status", "data", "error_message"]);
      if (!(error instanceof UpstreamFailure)) expect(envelope.data.code).toMatch(/^(bad_input|limit_exceeded)$/);
    }
  });
  fc.assert(property, OPTIONS);
});

test("settings", async () => {
  const valid = { exclude: ["a"], strict_names: true, max_parse_bytes: 9, lang: "ko", protected_paths: ["b"] };
  const property = fc.asyncProperty(damagedJson(valid), (text) =>
    expectNamedOutcome(() => parseSettings(text), ["bad_input", "limit_exceeded"]),
  );
  await fc.assert(property, OPTIONS);
});

test("command lines", async () => {
  const word = pieces("-", "--", "z", "=", "exclude", "lock-timeout", "strict-names", "1", "__proto__", "constructor");
  const property = fc.asyncProperty(fc.array(word, { maxLength: 4 }), (args) =>
    expectNamedOutcome(() => parseFlags(args, UPDATE_FLAGS), ["usage"]),
  );
  await fc.assert(property, OPTIONS);
});

test("lists of paths, through to the files", async () => {
  const root = project({ "a/b.txt": "", c: "" });
  const path = ["a", "b.txt", "c", "/", "..", ".", " ", "\\", '"', "\\354", "\ud800", "주", "x".repeat(300)];
  const list = pieces(...path, "*", "[", "]", "{", "}", "(", "!", "+", "|", "\n", "\r\n", "\0");
  const codes = ["bad_input", "unsafe_path", "file_inaccessible"];
  const property = fc.asyncProperty(list, fc.boolean(), async (text, nul) => {
    const paths = () => parsePiped(text, { list: true, nul }).files;
    await expectNamedOutcome(() => hash({ root, paths: paths() }), codes);
    await expectNamedOutcome(() => patch({ root, paths: paths() }), codes);
  });
  await fc.assert(property, { ...OPTIONS, numRuns: 300 });
});

test("ignore files", () => {
  const rules = pieces("a", "/", "*", "**", "[", "]", "z-a", "\\", "!", "(", "+", "{", "[:x:]", "^", "$", " ", "\n");
  const property = fc.property(rules, fc.constantFrom("", "a/"), (text, base) => {
    expect(isIgnored({ base, text, outer: undefined }, "a/b")).toBeBoolean();
  });
  fc.assert(property, OPTIONS);
});

test("git's index", () => {
  const entry = `${"\0".repeat(61)}\x01a\0`;
  const index = fc
    .constantFrom(2, 4)
    .chain((version) => damagedText(`DIRC\0\0\0${String.fromCharCode(version)}\0\0\0\x09${entry.repeat(3)}`));
  const property = fc.property(index, (text) => {
    expect(trackedPaths(() => Buffer.from(text, "latin1"), 20).length).toBeLessThanOrEqual(4);
  });
  fc.assert(property, OPTIONS);
});
