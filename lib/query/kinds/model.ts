// `query model`: the models with a name or table.
import { modelFields, modelHead } from "../../render/sections/models.ts";
import { defineKind, matchLines } from "../kind.ts";
import { byName } from "../near.ts";

/** The descriptor. */
export const model = defineKind({
  name: "model",
  usage: "NAME",
  help: "a database model and its fields",
  unseen: "Tables that only SQL or a package declares are not read.",
  topics: ["models"],
  matchesAreWhole: true,
  answer: async (context, { text }) =>
    byName((await context.map()).models, text, ({ name, table }) => (table ? [name, table] : [name])),
  lines: (found) =>
    found.total > 0
      ? found.matches.flatMap((each) => [modelHead(each), ...modelFields(each).map((field) => `  ${field}`)])
      : matchLines(found, modelHead, "No model is named"),
});
