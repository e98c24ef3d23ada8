import { expect, test } from "bun:test";
import { mapOf } from "../../support/link.ts";

test("targetEntity names the other end of a relation", async () => {
  const { models } = await mapOf({
    "Kiln.java":
      "import jakarta.persistence.*;\n@Entity class Kiln { @OneToMany(targetEntity = Pot.class) Set wares; }",
    "Pot.java": "import jakarta.persistence.*;\n@Entity class Pot {}",
  });
  expect(models[0].relations).toMatchObject([{ name: "wares", model: "Pot", many: true }]);
});
