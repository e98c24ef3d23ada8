// The accessors, constructors and builders that Lombok generates.

import { parameter } from "../../../analysis/extract/calls.ts";
import { instanceOf, memberOf } from "../../../analysis/extract/terms.ts";
import type { Declaration } from "../../../analysis/tree-sitter/declarations.ts";
import { childOf, childrenOf, lineOf, type Part, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Generated } from "../../../analysis/tree-sitter/symbols/definitions.ts";
import type * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import type { Definition, Parameter, Term } from "../../../model/symbols.ts";
import { modifiersOf } from "../lower.ts";

/** The text of a declaration's annotation with one of some names, if it has one. */
function annotationOn(node: Part, names: string): string | undefined {
  const all = childrenOf(childOf(node, "modifiers"), "annotation", "marker_annotation");
  return all.find((each) => new RegExp(`^(?:lombok\\.(?:\\w+\\.)?)?(?:${names})$`).test(textAt(each, "name")))?.text;
}

function isInstanceField({ node, kind }: Declaration): boolean {
  return kind === "field" && !modifiersOf(node).includes("static");
}

/** The getter, the setter and the wither of a field. */
export function accessorsOf(field: Declaration, { name, value }: Definition, terms: term.Terms): Generated[] {
  const type = terms.outline.all[field.parent ?? -1];
  if (!type || field.node.type !== "field_declaration") return [];
  // Spring has a `@Value` too, which goes on fields.
  const asks = (own: string, onClass: string): boolean => {
    const found =
      annotationOn(field.node, own) ?? (isInstanceField(field) ? annotationOn(type.node, onClass) : undefined);
    return found !== undefined && !found.includes("NONE");
  };
  const isFluent = /\bfluent\s*=\s*true/.test(
    annotationOn(field.node, "Accessors") ?? annotationOn(type.node, "Accessors") ?? "",
  );
  const isFlag = field.match.type?.text === "boolean";
  const stem = (isFlag ? name.replace(/^is(?=\p{Lu})/u, "") : name).replace(/^./u, (letter) => letter.toUpperCase());
  const [own, one]: [Term, Parameter[]] = [["instance", ["symbol", type.index]], [parameter(name)]];
  const isFinal = modifiersOf(field.node).includes("final");
  const all: [isWanted: boolean, name: string, Parameter[], Term | undefined][] = [
    [asks("Getter", "Getter|Data|Value"), isFluent ? name : `${isFlag ? "is" : "get"}${stem}`, [], value],
    [!isFinal && asks("Setter", "Setter|Data"), isFluent ? name : `set${stem}`, one, own],
    [asks("With", "With"), `with${stem}`, one, own],
  ];
  return all.flatMap(([isWanted, method, parameters, returns]): Generated[] =>
    isWanted && terms.outline.memberNamed(type, method)?.kind !== "method"
      ? [
          {
            name: method,
            kind: "method",
            parameters,
            alias: ["symbol", field.index],
            ...(returns && { value: returns }),
          },
        ]
      : [],
  );
}

function builderOf(type: Declaration, fields: readonly Declaration[]): Generated[] {
  const [name, parent] = [`${type.name.text}Builder`, type.index];
  const builder = instanceOf(memberOf(["symbol", parent], name));
  const members: Generated[] = [
    ...fields.map(
      (field): Generated => ({
        name: field.name.text,
        kind: "method",
        line: lineOf(field.name),
        alias: ["symbol", field.index],
        value: builder,
      }),
    ),
    { name: "build", kind: "method", alias: ["symbol", parent], value: ["instance", ["symbol", parent]] },
  ];
  return [
    { name, kind: "class", parent, static: true, open: true, members },
    { name: "builder", kind: "method", parent, static: true, value: builder },
    { name: "toBuilder", kind: "method", parent, value: builder },
  ];
}

/** A class's constructors and its builder. */
export function makersOf(type: Declaration, terms: term.Terms): Generated[] {
  const has = (names: string): boolean => annotationOn(type.node, names) !== undefined;
  if (!has("Data|Value|(?:Super)?Builder|\\w+ArgsConstructor")) return [];
  const children = terms.outline.childrenOf(type);
  const isFinal = ({ node }: Declaration): boolean => has("Value") || modifiersOf(node).includes("final");
  const isSet = ({ name }: Declaration): boolean => partOf(name.parent, "value") !== undefined;
  const fields = children.filter(isInstanceField);
  const open = fields.filter(
    (field) => !(isFinal(field) && isSet(field)) || annotationOn(field.node, "(?:Builder\\.)?Default"),
  );
  const required = open.filter((field) => !isSet(field) && (isFinal(field) || annotationOn(field.node, "NonNull")));
  const isImplied = !has("\\w+ArgsConstructor") && !children.some(({ kind }) => kind === "constructor");
  const lists = [
    ...(has("NoArgsConstructor") ? [[]] : []),
    ...(has("AllArgsConstructor") || (isImplied && has("Value|Builder")) ? [open] : []),
    ...(has("RequiredArgsConstructor") || (isImplied && has("Data")) ? [required] : []),
  ];
  const constructors = lists.map(
    (list): Generated => ({
      name: type.name.text,
      kind: "constructor",
      parent: type.index,
      parameters: list.map(({ name }) => parameter(name.text)),
      // It can make fields final that are not written so.
      ...(has("FieldDefaults") && { uncertainParameters: true }),
    }),
  );
  return [...constructors, ...(has("(?:Super)?Builder") ? builderOf(type, fields) : [])];
}
