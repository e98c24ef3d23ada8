// The reader and writer of checksum lists.
import { expect, test } from "bun:test";
import fc from "fast-check";
import { formatChecksums, parseChecksums } from "../../lib/hash/checksum-list.ts";

const HEX = "ab".repeat(32);

test.each([
  `${HEX}  a (1).txt`,
  `${HEX} *a (1).txt\r\n`,
  `${HEX.toUpperCase()} a (1).txt\r`,
  `# made by hand\n\n  ${HEX}\ta (1).txt\n \n`,
  `SHA256 (a (1).txt) = ${HEX}`,
  `SHA2-256(a (1).txt)= ${HEX}`,
])("reads %p", (text) => {
  const checksums = [{ path: "a (1).txt", algo: "sha256", hex: HEX }];
  expect(parseChecksums(text, "List")).toMatchObject({ checksums, badLines: [] });
});

test.each([
  ["", "no usable checksum"],
  ["# nothing\n", "no usable checksum"],
  [HEX, "Line 1: it is neither"],
  [`\n${"a".repeat(40)}  x`, "Line 2: a digest of 40 digits"],
  [`SHA512 (x) = ${HEX}${HEX}`, "SHA512 is none of"],
  [`MD5 (x) = ${HEX}`, "md5 has 32"],
  [`\\${HEX}  a\\qb`, "unknown escape"],
])("refuses %p", (text, message) => {
  expect(() => parseChecksums(text, "List")).toThrow(message);
});

test("any name comes back as it was written, in both layouts", () => {
  const path = fc.string({ unit: fc.constantFrom(..."\\\n\rn *()=#a한\t\u2028"), minLength: 1 });
  const property = fc.property(path, fc.boolean(), (name, tagged) => {
    const text = formatChecksums([{ path: name, hash: `sha256:${HEX}` }], tagged);
    expect(parseChecksums(text, "List").checksums).toEqual([{ line: 1, path: name, algo: "sha256", hex: HEX }]);
  });
  fc.assert(property, { seed: 23, numRuns: 1000 });
});
