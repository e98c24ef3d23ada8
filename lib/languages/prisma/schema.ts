// A Prisma schema file. Which field types are models is settled by the linker, as a schema can span files.
import { compact, type Facts, gapFacts, type Outline } from "../../model/facts.ts";
import { describeModel } from "../../model/fields.ts";
import { parseSchema, type Value } from "./syntax.ts";

/** The string that a call or an attribute is given. */
function stringIn(value: Value | undefined): string | undefined {
  return value?.items.find(({ text }) => text.startsWith('"'))?.text.slice(1, -1);
}

/** The facts of a .prisma file. */
export function prismaFacts(text: string): Facts {
  const { blocks, errorLine } = parseSchema(text);
  if (errorLine !== undefined) return gapFacts("syntax error", errorLine);
  const outline: Required<Pick<Outline, "models" | "types" | "env">> = { models: [], types: [], env: [] };
  for (const { keyword, name, line, members } of blocks) {
    if (keyword === "model" || keyword === "view") {
      const table = stringIn(members.find((member) => member.name === "@@map")?.value) ?? null;
      const fields = members.flatMap(({ name, type, suffix }) => (type ? { name, type: type + suffix } : []));
      outline.models.push(describeModel({ name, line, framework: "prisma", table }, fields));
    } else if (keyword === "enum" || keyword === "type") outline.types.push([name, keyword, line]);
    for (const { value } of members) {
      const variable = value?.text === "env" && stringIn(value);
      if (variable) outline.env.push([variable, line, false]);
    }
  }
  return { outline: compact(outline), wiring: {} };
}
