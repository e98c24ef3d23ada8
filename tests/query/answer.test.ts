// What is derived from the list of query kinds.
import { expect, test } from "bun:test";
import { answer, checkQuestion } from "../../lib/query/answer.ts";
import { mapWith } from "../render/maps.ts";

test.each(["envs", "constructor", ""])("the kind %j is refused by the library too", async (kind) => {
  await expect(answer(mapWith({}), { kind, text: "PORT" })).rejects.toThrow("is no kind of query");
});

test("a kind refuses another kind's flag, unless it is off", () => {
  const question = { kind: "env", text: "PORT" };
  expect(() => checkQuestion({ ...question, transitive: true })).toThrow(
    "--transitive is for `query callees` and `query importers` only.",
  );
  expect(checkQuestion({ ...question, transitive: false })).toMatchObject(question);
});
