// A Prisma schema file. Which field types are models is settled by the linker, as a schema can span files.
import { type Block, type Field, getSchema, PrismaParser, VisitorClassFactory } from "#prisma-ast";
import { stringsIn, tableOf } from "../../analysis/manifests/data-shapes.ts";
import { compact, type Facts, gapFacts, type Outline } from "../../model/facts.ts";
import { describeModel } from "../../model/fields.ts";

const parser = new PrismaParser({ nodeLocationTracking: "full" });
const visitor = new (VisitorClassFactory(parser))();

// A string or comment that is never closed matches too, so that it is scanned only once.
const TOKEN = /"(?:[^"\\\n]|\\.)*"?|\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|\p{L}[\p{L}\p{M}\p{N}_-]*/gu;

/**
 * Prisma accepts more than the parser does: space or a comment at the end of any line, block comments, and names in
 * any script. This is the same schema, on the same lines, without them.
 */
function respelled(text: string): string {
  const plain = text.replace(TOKEN, (token) => {
    if (token.startsWith('"') || (token.startsWith("/*") && !token.endsWith("*/"))) return token;
    if (token.startsWith("/")) return token.replace(/[^\n]+/g, " ");
    return token.replace(/\P{ASCII}/gu, (char) => `U--${char.codePointAt(0)}--`);
  });
  return plain
    .split("\n")
    .map((line) => `${line.trimEnd()}\n`)
    .join("");
}

function asWritten(name: string): string {
  return name.replace(/U--(\d+)--/g, (_, code: string) => String.fromCodePoint(Number(code)));
}

function typeOf({ fieldType, array, optional }: Field): string {
  return `${asWritten(typeof fieldType === "string" ? fieldType : fieldType.name)}${array ? "[]" : ""}${optional ? "?" : ""}`;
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
      const head = { name: asWritten(block.name), line, framework: "prisma", table: unquoted(mapped) ?? null };
      outline.models.push(
        describeModel(
          head,
          fields.map((field) => ({ name: asWritten(field.name), type: typeOf(field) })),
        ),
      );
    } else if (block.type === "enum" || block.type === "type") {
      outline.types.push([asWritten(block.name), block.type, line]);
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
    return { outline: outlineOf(getSchema(respelled(text), { parser, visitor }).list), wiring: {} };
  } catch (error) {
    const line = tableOf(tableOf(error).token).startLine;
    return gapFacts("syntax error", typeof line === "number" && line > 0 ? line : null);
  }
}
