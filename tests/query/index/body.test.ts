// A file's references are stored by name, and decoded as far as they are read.
import { expect, test } from "bun:test";
import fc from "fast-check";
import { encodeBody, FileBody } from "../../../lib/query/index/body.ts";

const NAMES = ["a", "ab", "", "null", "사용자", '"', "\x1e", "\x1f", "\t\n", "$&", "__proto__"];
const nameOf = ({ term }) => (typeof term === "string" ? term : undefined);

const name = fc.oneof(fc.constantFrom(...NAMES), fc.nat(150).map(String));
const reference = fc.record(
  {
    term: fc.oneof(name, fc.constant(["symbol", 0])),
    use: fc.constantFrom("call", "reference", "type"),
    line: fc.nat(),
    in: fc.nat(2),
    qualifier: fc.constant(true),
    arguments: fc.record({ count: fc.nat(3) }),
  },
  { requiredKeys: ["term", "use", "line"] },
);

test("whatever is looked up first, the references come back in order, each as one object", () => {
  const lookUps = fc.array(fc.option(name, { nil: undefined }), { maxLength: 120, size: "max" });
  const property = fc.property(fc.array(reference, { maxLength: 80, size: "max" }), lookUps, (references, names) => {
    const text = encodeBody({ references, callbacks: [[1, 2]] }, nameOf);
    expect(text).not.toMatch(/[\t\n]/);
    const body = new FileBody(text);
    const looked = names.map((each) => body.named(each));
    expect(body.references).toEqual(references);
    expect(body.callbacks).toEqual([[1, 2]]);
    for (const [at, each] of names.entries()) {
      const positions = references.flatMap((other, position) => (nameOf(other) === each ? position : []));
      expect(looked[at].map((other) => body.references.indexOf(other))).toEqual(positions);
    }
  });
  fc.assert(property, { seed: 25, numRuns: 100 });
});

test("a look-up decodes only its own name's references", () => {
  const references = Array.from({ length: 1000 }, (_, line) => ({ term: `name${line % 100}`, use: "call", line }));
  const text = encodeBody({ references }, nameOf);
  let decoded = 0;
  const body = new FileBody(text, (length) => (decoded += length));
  expect(body.named("name7").map(({ line }) => line)).toEqual([7, 107, 207, 307, 407, 507, 607, 707, 807, 907]);
  expect(decoded).toBeLessThan(text.length / 90);
});
