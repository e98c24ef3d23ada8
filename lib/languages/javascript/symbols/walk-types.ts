// Walks type annotations, and notes each use of a name in them.
import { UNKNOWN } from "../../../model/symbols.ts";
import { bindingOf } from "../syntax.ts";
import type { Tree } from "../tree.ts";
import { bindTypeParameters } from "./functions.ts";
import type { Place, Reader } from "./reader.ts";
import { termOf } from "./terms.ts";
import { importedType, typeName } from "./types.ts";
import { visit } from "./walk.ts";

function visitTypeName(reader: Reader, name: Tree | undefined, place: Place): void {
  if (!name) return;
  reader.use(name.right ?? name.property ?? name, "type", place, false, () => typeName(reader, name));
}

/** Walks the nodes of types. It returns false for any other. */
export function visitType(reader: Reader, node: Tree, place: Place): boolean {
  switch (node.type) {
    case "TsTypeReference":
    case "TsExpressionWithTypeArguments":
      visitTypeName(reader, node.typeName ?? node.expression, place);
      break;
    case "TsTypeQuery":
      if (node.exprName?.type === "TsImportType") break;
      reader.use(node.exprName?.right ?? node.exprName ?? node, "type", place, false, () =>
        termOf(reader, node.exprName),
      );
      break;
    case "TsImportType":
      reader.use(node, "type", place, false, () => importedType(node));
      break;
    case "TsFunctionType":
    case "TsConstructorType":
    case "TsMethodSignature":
    case "TsPropertySignature":
    case "TsCallSignatureDeclaration":
    case "TsConstructSignatureDeclaration":
    case "TsIndexSignature":
    case "TsGetterSignature":
    case "TsTypePredicate":
      bindTypeParameters(reader, node, undefined, place);
      visit(
        reader,
        [node.typeAnn, node.typeAnnotation, ...(node.params?.map((each) => each.typeAnnotation) ?? [])],
        place,
      );
      return true;
    case "TsTypeParameter":
      if (node.name) reader.types.set(bindingOf(node.name), () => UNKNOWN);
      visit(reader, node.constraint, place);
      return true;
    case "TsTupleElement":
      visit(reader, node.ty, place);
      return true;
    case "TsLiteralType":
    case "TsKeywordType":
      return true;
    default:
      return false;
  }
  visit(reader, node.typeParams ?? node.typeArguments, place);
  return true;
}
