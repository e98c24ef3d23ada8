// A resident process keeps what it has resolved, so no result may depend on what was resolved before it.
import { expect, test } from "bun:test";
import { query } from "../../../scripts/index.ts";
import { project } from "../../support/project.ts";
import { asking } from "../../support/symbols.ts";

test("methods that return each other's results have the same type, whichever is met first", async () => {
  const root = project({
    "lib.rb": `class Box
  def open; end
end
class Bag
  def open; end
end
class Shop
  def box
    big? ? Box.new : bag
  end
  def bag
    big? ? Bag.new : box
  end
end
`,
    "a.rb": "Shop.new.box.open\n",
    "b.rb": "Shop.new.bag.open\n",
  });
  for (const text of ["Box.open", "Bag.open"]) {
    const { matches } = await query({ root, kind: "callers", text });
    expect(matches.map(({ file }) => file)).toEqual(["a.rb", "b.rb"]);
  }
});

test("methods that return each other's results through a long chain have one type, from either end", async () => {
  const methods = Array.from({ length: 200 }, (_, at) => `  def m${at + 1}\n    m${at}\n  end\n`).join("");
  const lib = `class Box\n  def open; end\nend\nclass Shop\n  def m0\n    Box.new\n  end\n${methods}end\n`;
  const calls = Array.from({ length: 21 }, (_, at) => `Shop.new.m${at * 10}.open`);
  const certain = async (lines) => {
    const { matches } = await (await asking({ "lib.rb": lib, "a.rb": lines.join("\n") }))("callers", "Box.open");
    return matches.flatMap(({ line, possible }) => (possible ? [] : lines[line - 1])).sort();
  };
  const found = await certain(calls);
  expect(found).toContain("Shop.new.m10.open");
  expect(await certain(calls.toReversed())).toEqual(found);
});
