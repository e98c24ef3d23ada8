// Sequelize and MikroORM. The samples' fields are those that the real libraries declare.
import { expect, test } from "bun:test";
import { modelFields } from "../../../../lib/render/sections/models.ts";
import { gapLines, mapOf } from "../../../support/link.ts";
import { MIKRO_ORM, SEQUELIZE, SEQUELIZE_CLASSES } from "./samples/servers.ts";

const modelLines = ({ models }) =>
  models.map((model) => `${model.name} ${model.table}: ${modelFields(model).join(", ")}`);

test.each([
  [
    "Sequelize",
    SEQUELIZE,
    ["Plant null: name TEXT, Pot -> Pot", "Pot pots: size INTEGER, label STRING, Plants -> Plant[], pride -> Plant"],
  ],
  ["sequelize-typescript", SEQUELIZE_CLASSES, ["Bed beds: label string, rows -> Row[]", "Row null: bedId number"]],
  [
    "MikroORM",
    MIKRO_ORM,
    [
      "Pot pots: id number, label string, outer -> Pot",
      "Bed null: id number, pots -> Pot[]",
      "Seed null: id integer, pot -> Pot",
    ],
  ],
])("%s", async (_, files, expected) => {
  const map = await mapOf(files);
  expect([modelLines(map), gapLines(map)]).toEqual([expected, []]);
});

test("Sequelize: a class that sets itself up, and a connection that is not known", async () => {
  const map = await mapOf({
    "pot.js": `import Sequelize, { Model } from "sequelize";
      export class Pot extends Model {
        static init(sequelize) { return super.init({ size: Sequelize.INTEGER }, { sequelize }); }
      }`,
    "seed.js": 'export const Seed = globalThis.db && db.define("Seed", { kind: 1 });',
  });
  expect(modelLines(map)).toEqual(["Pot null: size INTEGER"]);
  expect(gapLines(map)).toEqual(["seed.js:null a model that is declared here could not be worked out"]);
});
