// The reader of a session's index, given files that carry a correct digest of wrong data.
import { expect, test } from "bun:test";
import { hash } from "node:crypto";
import { resolve } from "node:path";
import fc from "fast-check";
import { sha256 } from "../../lib/base/io/digest.ts";
import { decodeIndex, encodeIndex } from "../../lib/validate/session-index.ts";

const ROW = ["__proto__", "0".repeat(64), 1, 2, 3, 4, false, "0123456789abcdef.pack", 0];

function sealed(session) {
  const body = JSON.stringify(session);
  return `{"format":1,"sha256":"${hash("sha256", body, "hex")}","session":${body}}\n`;
}

test("an index of format 1 opens, and is written back the same", () => {
  const text = sealed({ sync_event: true, files: [ROW] });
  expect([...decodeIndex(text, sha256).entries.keys()]).toEqual(["__proto__"]);
  expect(encodeIndex(decodeIndex(text, sha256), sha256)).toBe(text);
});

test("any value in any field is damage, or gives paths that stay in their folder", () => {
  const paths = fc.array(fc.constantFrom("..", ".", "", "a", "\0")).map((parts) => parts.join("/"));
  const value = fc.oneof(fc.jsonValue(), paths);
  const property = fc.property(fc.nat(ROW.length - 1), value, (field, wrong) => {
    for (const text of [JSON.stringify(wrong), sealed(wrong), sealed({ sync_event: false, files: [wrong] })]) {
      expect(decodeIndex(text, sha256)).toBe("damaged");
    }
    const index = decodeIndex(sealed({ sync_event: false, files: [ROW.with(field, wrong)] }), sha256);
    for (const [path, { pack }] of index === "damaged" ? [] : index.entries) {
      expect(resolve("/root", path)).toBe(`/root/${path}`);
      expect(["", ROW[7]]).toContain(pack);
    }
  });
  fc.assert(property, { seed: 22, numRuns: 1000 });
});
