// Damaged input for property tests.
import { expect } from "bun:test";
import fc from "fast-check";
import { failureEnvelope } from "../../lib/base/envelope.ts";

/** The text, cut short or with a stretch overwritten. */
export function damagedText(text) {
  const junk = fc.oneof(fc.string({ maxLength: 4 }), fc.string({ unit: "binary", maxLength: 4 }));
  const at = fc.nat(text.length);
  return fc.oneof(
    at.map((end) => text.slice(0, end)),
    fc
      .tuple(at, fc.nat(6), junk)
      .map(([start, size, other]) => text.slice(0, start) + other + text.slice(start + size)),
  );
}

/** The value as JSON, with one value in it replaced by any other or left out. */
export function withOneValueReplaced(valid) {
  let count = 0;
  JSON.stringify(valid, (_, value) => {
    count++;
    return value;
  });
  const other = fc.option(fc.jsonValue({ maxDepth: 2 }), { nil: undefined });
  return fc.tuple(fc.integer({ min: 1, max: count - 1 }), other).map(([at, replacement]) => {
    let index = 0;
    return JSON.stringify(valid, (_, value) => (index++ === at ? replacement : value));
  });
}

/** A valid document damaged in either way, or any JSON, or deep nesting. */
export function damagedJson(valid) {
  const deep = fc.integer({ min: 100, max: 20_000 }).map((depth) => `{"a":${"[".repeat(depth)}${"]".repeat(depth)}}`);
  return fc.oneof(withOneValueReplaced(valid), damagedText(JSON.stringify(valid)), fc.json({ maxDepth: 2 }), deep);
}

/** Expects a result, or a failure with one of the codes. */
export async function expectNamedOutcome(attempt, codes) {
  try {
    expect(await attempt()).toBeObject();
  } catch (error) {
    const { data, error_message } = failureEnvelope(error);
    expect(codes, error_message).toContain(data.code);
  }
}
