// A resident process keeps what it has resolved, so no result may depend on what was resolved before it.
import { expect, test } from "bun:test";
import { query } from "../../../scripts/index.ts";
import { project } from "../../support/project.ts";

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
