// What calls of Prisma's client use and give. The client is generated, so its models are looked up in the schema.
import { instanceOf, memberOf } from "../../../analysis/extract/terms.ts";
import { MODELS, type Term } from "../../../model/symbols.ts";
import { initialiserOf, inner, nameOf, type Tree } from "../tree.ts";
import type { Place, Reader } from "./reader.ts";

const GIVES_ROW = /^(?:find(?:Unique|First)(?:OrThrow)?|create|update|upsert|delete)$/;
const GIVES_ROWS = /^(?:findMany|(?:create|update)ManyAndReturn)$/;
const GIVES_OTHER = /^(?:(?:create|update|delete)Many|count|aggregate|groupBy)$/;

/** The keys of a query that hold more fields of the same model. */
const OPERATOR =
  /^(?:where|select|include|omit|data|orderBy|cursor|having|create(?:Many)?|update(?:Many)?|upsert|connect(?:OrCreate)?|AND|OR|NOT|some|every|none|is(?:Not)?|_(?:count|sum|avg|min|max))$/;
const CLIENT = /^(?:this\.)?_?(?:\w*(?:prisma|db|database|client)\w*|tx|trx|transaction)$/i;
const MAX_DEPTH = 8;

/** The model in `prisma.user.findMany(…)`, and the method. */
function operationOf({ callee }: Tree): [model: Term, method: string, at: Tree] | undefined {
  const [method = "", holder] = [nameOf(callee?.property), callee?.object];
  if (![GIVES_ROW, GIVES_ROWS, GIVES_OTHER].some((names) => names.test(method))) return undefined;
  const [name, client] = [nameOf(holder?.property), holder?.object];
  if (!holder || !name || !CLIENT.test(nameOf(client?.property ?? client) ?? "")) return undefined;
  return [
    memberOf(
      ["namespace", MODELS],
      name.replace(/^[a-z]/, (letter) => letter.toUpperCase()),
    ),
    method,
    holder,
  ];
}

/** What a call gives, if it is the client's. `plain` is what it gives otherwise. */
export function prismaResult(call: Tree, plain: Term): Term {
  const [model, method = ""] = operationOf(call) ?? [];
  if (!model || GIVES_OTHER.test(method)) return plain;
  const row: Term = ["convention", instanceOf(model)];
  return ["convention", GIVES_ROW.test(method) ? instanceOf(model) : ["list", row], plain];
}

function noteFields(reader: Reader, query: Tree | undefined, row: Term, place: Place, depth: number): void {
  const node = query && depth < MAX_DEPTH ? inner(query) : undefined;
  for (const element of node?.elements ?? []) noteFields(reader, element?.expression, row, place, depth + 1);
  for (const property of node?.properties ?? []) {
    const key = property.key ?? property;
    const name = key.type === "Identifier" ? nameOf(key) : undefined;
    if (name === undefined) continue;
    const field = memberOf(row, name);
    if (!OPERATOR.test(name) || (depth > 0 && name === "data")) reader.imply(key, field, place);
    const related: Term = OPERATOR.test(name) ? row : ["convention", ["item", field], field];
    noteFields(reader, initialiserOf(property), related, place, depth + 1);
  }
}

/** Notes the model and the fields that a call of the client names. */
export function notePrismaUses(reader: Reader, call: Tree, place: Place): void {
  const [model, , at] = operationOf(call) ?? [];
  if (!model || !at) return;
  reader.imply(at.property ?? at, model, place);
  noteFields(reader, call.arguments?.[0]?.expression, instanceOf(model), place, 0);
}

/** What a name that is imported from the client stands for: a model or an enum of the schema. */
export function prismaImport(specifier: string, name: string, plain: Term): Term {
  const isClient = /(?:^|\/)[@.]?prisma(?:\/(?:client|generated)\b.*|\/(?:enums|models|browser))?$/.test(specifier);
  return isClient && /^(?!Prisma)[A-Z]/.test(name)
    ? ["convention", memberOf(["namespace", MODELS], name), plain]
    : plain;
}
