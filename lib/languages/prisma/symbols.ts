// A schema's models and enums, with their fields and values.
import { type Definition, type FileSymbols, FOREIGN, MODELS, type Reference, type Term } from "../../model/symbols.ts";
import { parseSchema } from "./syntax.ts";

const SCALAR = /^(?:String|Boolean|Int|BigInt|Float|Decimal|DateTime|Json|Bytes|Unsupported)$/;

/** The symbols of a .prisma file. */
export function prismaSymbols(text: string): FileSymbols {
  const [definitions, references]: [Definition[], Reference[]] = [[], []];
  const { blocks } = parseSchema(text);
  for (const { keyword, name: title, line, endLine, members } of blocks) {
    if (keyword === "datasource" || keyword === "generator") continue;
    const parent = definitions.length;
    const [kind, signature] = [keyword === "enum" ? "enum" : "class", `${keyword} ${title}`] as const;
    definitions.push({ name: title, kind, line, endLine, exported: true, signature, namespace: MODELS });
    for (const { name, line, type, suffix = "" } of members.filter(({ value }) => !value)) {
      const related: Term | undefined = type && !SCALAR.test(type) ? ["get", ["namespace", MODELS], type] : undefined;
      const one: Term = related ? ["instance", related] : FOREIGN;
      if (related) references.push({ term: related, use: "type", line, in: definitions.length });
      definitions.push({
        name,
        ...(type ? { kind: "field" } : { kind: "constant", static: true }),
        line,
        endLine: line,
        exported: true,
        signature: type ? `${name} ${type}${suffix}` : name,
        parent,
        value: suffix.startsWith("[]") ? ["list", one] : one,
      });
    }
    // Code names a model in lower case, and is taken to mean the one with a capital.
    const name = title.replace(/^[a-z]/, (letter) => letter.toUpperCase());
    if (keyword !== "model" || blocks.some((each) => each.name === name)) continue;
    const [alias, head] = [["symbol", parent] as Term, { kind, line, endLine: line, signature, namespace: MODELS }];
    definitions.push({ ...head, name, exported: true, generated: true, alias, bases: [["instance", alias]] });
  }
  return { definitions, references, exports: [], nominal: true };
}
