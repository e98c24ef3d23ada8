// A schema's models and enums, with their fields and values.
import { type Definition, type FileSymbols, FOREIGN, MODELS, type Reference, type Term } from "../../model/symbols.ts";

const NOT_CODE = /"(?:[^"\\\n]|\\.)*"?|\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)/g;
const BLOCK = /^\s*(model|view|type|enum)\s+([\p{L}\d_]+)\s*\{/u;
const MEMBER = /^\s*([\p{L}][\p{L}\d_]*)(?:\s+([\p{L}\d_]+)(\[\]|\?)?)?/u;
const SCALAR = /^(?:String|Boolean|Int|BigInt|Float|Decimal|DateTime|Json|Bytes|Unsupported)$/;

/** The symbols of a .prisma file. */
export function prismaSymbols(text: string): FileSymbols {
  const [definitions, references]: [Definition[], Reference[]] = [[], []];
  let parent: number | undefined;
  for (const [at, code] of text
    .replace(NOT_CODE, (token) => token.replace(/[^\n]/g, " "))
    .split("\n")
    .entries()) {
    const place = { line: at + 1, endLine: at + 1, exported: true } as const;
    const [holder, [, keyword, title] = []] = [definitions[parent ?? -1], BLOCK.exec(code) ?? undefined];
    const [head = "", name, type, suffix] = MEMBER.exec(code) ?? [];
    if (title) {
      const kind = keyword === "enum" ? "enum" : "class";
      parent =
        definitions.push({ name: title, kind, ...place, signature: `${keyword} ${title}`, namespace: MODELS }) - 1;
    } else if (holder && name) {
      const related: Term | undefined = type && !SCALAR.test(type) ? ["get", ["namespace", MODELS], type] : undefined;
      const one: Term = related ? ["instance", related] : FOREIGN;
      const member =
        holder.kind === "enum" ? ({ kind: "constant", static: true } as const) : ({ kind: "field" } as const);
      const signature = head.trim().replace(/\s+/, " ");
      const index =
        definitions.push({
          name,
          ...member,
          ...place,
          signature,
          parent,
          value: suffix === "[]" ? ["list", one] : one,
        }) - 1;
      if (related) references.push({ term: related, use: "type", line: at + 1, in: index });
    }
    if (holder && !title) holder.endLine = at + 1;
    if (code.includes("}")) parent = undefined;
  }
  return { definitions, references, exports: [], nominal: true };
}
