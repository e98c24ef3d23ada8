// Reduces a type annotation to the term of a value of that type.

import { bounded, eitherOf, itemOf, memberOf } from "../../../analysis/extract/terms.ts";
import { FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { bindingOf } from "../syntax.ts";
import { nameOf, type Tree } from "../tree.ts";
import type { Reader } from "./reader.ts";
import { nameTerm, resultOf, termOf } from "./terms.ts";

/** The built-in types whose last argument is the type of their values. */
export const COLLECTIONS: ReadonlySet<string> = new Set(
  `Array ReadonlyArray ArrayLike Set ReadonlySet Map ReadonlyMap WeakMap Record Iterable AsyncIterable
  IterableIterator AsyncIterableIterator`.split(/\s+/),
);

/** Those whose values have the members of their first argument. */
const WRAPPERS = new Set(
  "Promise PromiseLike Awaited Readonly Partial Required NonNullable Pick Omit Exclude".split(" "),
);

/** Test libraries' types for a mock of a class. */
const MOCK = /^(?:Deep)?Mock(?:ed|Proxy|edObject)$/;

/** The term that a type's name stands for. */
export function typeName(reader: Reader, node: Tree | undefined): Term {
  if (!node) return UNKNOWN;
  if (node.type === "Identifier") return reader.types.get(bindingOf(node))?.() ?? nameTerm(reader, node);
  const name = nameOf(node.right ?? node.property);
  return name === undefined ? termOf(reader, node) : memberOf(typeName(reader, node.left ?? node.object), name);
}

/** The terms of `<A, B>`. */
export function typeArgumentsOf(reader: Reader, list: Tree | undefined): Term[] {
  return list?.params?.map((type) => bounded(typeTerm(reader, type))) ?? [];
}

/** A value of a named type. */
export function instanceOf(reader: Reader, type: Term, list: Tree | undefined): Term {
  if (typeof type === "number" || (typeof type === "object" && type[0] === "generic")) return type;
  const typeArguments = typeArgumentsOf(reader, list);
  return typeArguments.some((term) => term !== FOREIGN) ? ["instance", type, typeArguments] : ["instance", type];
}

function namedType(reader: Reader, { typeName: node, typeParams }: Tree): Term {
  const name = String((node?.right ?? node)?.value);
  const isGlobal =
    node?.type === "Identifier" && !reader.types.has(bindingOf(node)) && !reader.values.has(bindingOf(node));
  const argument = (at: number): Term => typeTerm(reader, typeParams?.params?.at(at));
  if (typeParams && MOCK.test(name)) return argument(0);
  if (isGlobal && WRAPPERS.has(name)) return argument(0);
  if (isGlobal && COLLECTIONS.has(name)) return ["list", argument(-1)];
  if (isGlobal && name.endsWith("Generator")) return ["list", argument(0)];
  if (isGlobal && name === "ReturnType") return resultOf(argument(0));
  if (isGlobal && name === "InstanceType") return instanceOf(reader, argument(0), undefined);
  return instanceOf(reader, typeName(reader, node), typeParams);
}

/** The value of a parameter, by its annotation. */
export function parameterType(reader: Reader, parameter: Tree): Term {
  const pattern = parameter.pat ?? parameter.param ?? parameter;
  return typeTerm(reader, pattern.typeAnnotation ?? pattern.left?.typeAnnotation);
}

function functionType(reader: Reader, { typeAnn, typeAnnotation, params = [] }: Tree): Term {
  const parameters = params.map((parameter) => bounded(parameterType(reader, parameter)));
  return ["function", typeTerm(reader, typeAnn ?? typeAnnotation), parameters];
}

function literalType(reader: Reader, { members = [] }: Tree): Term {
  const [only] = members;
  if (members.length === 1 && only?.type === "TsIndexSignature") return ["list", typeTerm(reader, only.typeAnnotation)];
  if (members.length === 1 && only && !only.key) return functionType(reader, only);
  const named = members.flatMap((member): [string, Term][] => {
    const name = nameOf(member.key);
    const isMethod = member.type === "TsMethodSignature";
    const value = isMethod ? functionType(reader, member) : typeTerm(reader, member.typeAnnotation);
    return name === undefined ? [] : [[name, bounded(value)]];
  });
  return ["object", named];
}

/** What `import("m").A.B` names. */
export function importedType(node: Tree, name = node.qualifier): Term {
  if (!name) return ["import", String(node.argument?.value)];
  const holder = name.left ? importedType(node, name.left) : importedType({ ...node, qualifier: undefined });
  return ["get", holder, String((name.right ?? name).value)];
}

/** A value of an annotated type. */
export function typeTerm(reader: Reader, node: Tree | undefined): Term {
  if (!node) return UNKNOWN;
  const each = (types: readonly (Tree | undefined)[] = []): Term[] => types.map((type) => typeTerm(reader, type));
  switch (node.type) {
    case "TsTypeAnnotation":
    case "TsParenthesizedType":
    case "TsOptionalType":
    case "TsRestType":
    case "TsTypeOperator":
      return typeTerm(reader, node.typeAnnotation);
    case "TsTypeReference":
      return namedType(reader, node);
    case "TsArrayType":
      return ["list", typeTerm(reader, node.elemType)];
    case "TsTupleType":
      return ["list", eitherOf(each(node.elemTypes?.map(({ ty }) => ty)))];
    case "TsUnionType":
      return eitherOf(each(node.types));
    case "TsConditionalType":
      return eitherOf(each([node.trueType, node.falseType]));
    case "TsIntersectionType":
      return ["object", [], each(node.types)];
    case "TsTypeLiteral":
      return literalType(reader, node);
    case "TsFunctionType":
    case "TsConstructorType":
      return functionType(reader, node);
    case "TsTypeQuery":
      return node.exprName?.type === "TsImportType" ? importedType(node.exprName) : termOf(reader, node.exprName);
    case "TsImportType":
      return instanceOf(reader, importedType(node), node.typeArguments);
    case "TsIndexedAccessType": {
      const key = (node.indexType as { literal?: Tree }).literal;
      const of = typeTerm(reader, node.objectType);
      return key?.type === "StringLiteral" ? memberOf(of, String(key.value)) : itemOf(of);
    }
    case "TsThisType":
      return ["generic", "this"];
    case "TsKeywordType":
      return node.kind === "any" || node.kind === "unknown" || node.kind === "object" ? UNKNOWN : FOREIGN;
    case "TsLiteralType":
    case "TsTypePredicate":
      return FOREIGN;
    default:
      return UNKNOWN;
  }
}
