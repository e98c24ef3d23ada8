// A Prisma schema file. Which field types are models is settled by the linker, as a schema can span files.
import { type Block, type Field, getSchema, PrismaParser, VisitorClassFactory } from "@mrleebo/prisma-ast";
import { describeModel } from "../map/model.ts";
import { stringsIn, tableOf } from "./data-shapes.ts";
import { compact, type Facts, gapFacts, type Outline } from "./facts.ts";

const parser = new PrismaParser({ nodeLocationTracking: "full" });
const visitor = new (VisitorClassFactory(parser))();

function typeOf({ fieldType, array, optional }: Field): string {
  return `${typeof fieldType === "string" ? fieldType : fieldType.name}${array ? "[]" : ""}${optional ? "?" : ""}`;
}

function unquoted(value: unknown): string | undefined {
  return stringsIn(value)
    .find((text) => text.startsWith('"'))
    ?.slice(1, -1);
}

function outlineOf(blocks: Block[]): Outline {
  const outline: Required<Pick<Outline, "models" | "types" | "env">> = { models: [], types: [], env: [] };
  for (const block of blocks) {
    const line = ("location" in block && block.location?.startLine) || 1;
    if (block.type === "model" || block.type === "view") {
      const fields = block.properties.filter((property) => property.type === "field");
      const mapped = block.properties.find((property) => property.type === "attribute" && property.name === "map");
      const head = { name: block.name, line, framework: "prisma", table: unquoted(mapped) ?? null };
      outline.models.push(
        describeModel(
          head,
          fields.map((field) => ({ name: field.name, type: typeOf(field) })),
        ),
      );
    } else if (block.type === "enum" || block.type === "type") {
      outline.types.push([block.name, block.type, line]);
    } else if (block.type === "datasource" || block.type === "generator") {
      for (const assignment of block.assignments) {
        const value = tableOf(tableOf(assignment).value);
        const name = value.name === "env" ? unquoted(value.params) : undefined;
        if (name) outline.env.push([name, line, false]);
      }
    }
  }
  return compact(outline);
}

/** The facts of a .prisma file. */
export function prismaFacts(text: string): Facts {
  try {
    return { outline: outlineOf(getSchema(`${text}\n`, { parser, visitor }).list), wiring: {} };
  } catch (error) {
    const line = tableOf(tableOf(error).token).startLine;
    return gapFacts("syntax error", typeof line === "number" && line > 0 ? line : null);
  }
}
