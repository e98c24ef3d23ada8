import { expect, test } from "bun:test";
import { prismaFacts } from "../../lib/languages/prisma/schema.ts";
import { prismaSymbols } from "../../lib/languages/prisma/symbols.ts";

const SCHEMA = `datasource db {
  url = env("DATABASE_URL")
  extensions = [pg_trgm, postgis(version: "2.1")]
}
model Pot {
  id    Int      @id @default(-1)
  tags  String[] @default([])
  shape Unsupported("circle")? @db.Text
  owner User? @relation(
    fields: [id],
    references: [id],
  )
  @@index([id(sort: Desc)], where: { tags: { not: "}" } })
  @@map(name: "pots")
}
enum Size {
  SMALL @map("s")
  @@map("sizes")
}`;

test("the map and the index read the same blocks and fields", () => {
  const { models, types, env } = prismaFacts(SCHEMA).outline;
  expect(models).toMatchObject([{ name: "Pot", line: 5, table: "pots" }]);
  expect(models[0].columns.map(({ type }) => type)).toEqual(["Int", "String[]", "Unsupported?", "User?"]);
  expect([types, env]).toEqual([[["Size", "enum", 16]], [["DATABASE_URL", 1, false]]]);
  expect(prismaSymbols(SCHEMA).definitions.map(({ name, line, endLine }) => `${name} ${line}-${endLine}`)).toEqual([
    "Pot 5-15",
    "id 6-6",
    "tags 7-7",
    "shape 8-8",
    "owner 9-9",
    "Size 16-19",
    "SMALL 17-17",
  ]);
});

test.each([
  ["model A {\n  id\n}", 2],
  ["model A {\n  id Int @default(1 2)\n}", 2],
  ['model A {\n  id Int @map("id)\n}', 2],
  ["model A {\n  id Int", 2],
  ["model A {\n}\n}", 3],
  ["table A {\n}", 1],
])("%j is a syntax error", (text, line) => {
  expect(prismaFacts(text).outline).toEqual({ gaps: [[line, "syntax error"]] });
});

test("the index keeps what follows a syntax error", () => {
  const { definitions } = prismaSymbols("model A {\n  id Int = =\n  b B\n}\nmodel B {\n}");
  expect(definitions.map(({ name }) => name)).toEqual(["A", "id", "b", "B"]);
});
