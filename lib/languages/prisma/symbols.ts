// A schema's models and enums, with their fields and values.
import { type Definition, type FileSymbols, FOREIGN, MODELS, type Reference, type Term } from "../../model/symbols.ts";
import { parseSchema } from "./syntax.ts";

const SCALAR = /^(?:String|Boolean|Int|BigInt|Float|Decimal|DateTime|Json|Bytes|Unsupported)$/;

/** The symbols of a .prisma file. */
export function prismaSymbols(text: string): FileSymbols {
  const [definitions, references]: [Definition[], Reference[]] = [[], []];
  for (const { keyword, name: title, line, endLine, members } of parseSchema(text).blocks) {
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
  }
  return { definitions, references, exports: [], nominal: true };
}
