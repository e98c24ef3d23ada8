// Reduces JavaScript functions and classes.
import type {
  Class,
  ClassMember,
  Decorator,
  Expression,
  HasSpan,
  Identifier,
  Node,
  Param,
  Pattern,
  Span,
  Statement,
  TsEntityName,
  TsParameterProperty,
  TsType,
  TsTypeAnnotation,
} from "@swc/core";
import { injectedToken } from "../../../analysis/index.ts";
import { compact } from "../../../model/facts.ts";
import {
  type Argument,
  type ClassCode,
  type Expr,
  type FunctionCode,
  type MemberCode,
  type Signature,
  type Stmt,
  typeKeyword,
} from "../../../model/program.ts";
import { JSX, PAGES, ROUTING } from "../marks.ts";

import { keyName, patternOf } from "../syntax.ts";
import { type Lowering, lower, lowerTarget } from "./expression.ts";
import { bind, lowerStatements } from "./statement.ts";

/** What arrows, functions, methods and constructors have in common. */
interface FunctionNode {
  span: Span;
  decorators?: Decorator[] | undefined;
  params: (Param | Pattern | TsParameterProperty)[];
  body?: { stmts: Statement[] } | Expression | undefined;
}

function annotationOf(file: Lowering, node: object): string | undefined {
  const annotation = (node as { typeAnnotation?: TsTypeAnnotation }).typeAnnotation?.typeAnnotation;
  return annotation ? file.source.textOf(annotation).replace(/\s+/g, " ").slice(0, 80) : undefined;
}

/** Lowers a function that is not a method. */
export function lowerFunction(file: Lowering, node: FunctionNode, name?: Node): FunctionCode {
  return { line: file.source.lineOf(node), ...lowerCode(file, node, name) };
}

function lowerType(file: Lowering, type: TsType | TsEntityName | undefined): Expr {
  if (type?.type === "Identifier") return lower(file, type);
  if (type?.type !== "TsTypeReference") return type ? ["other", []] : null;
  const given = (type.typeParams?.params ?? []).map(
    (each, at): Argument => ["keyword", typeKeyword(at), lowerType(file, each)],
  );
  return ["call", lowerType(file, type.typeName), given, 0];
}

/** A parameter's pattern, and what is within its default or its dots. */
function patternsOf(param: FunctionNode["params"][0]): [pattern: Pattern, inner: Pattern] {
  const pattern = patternOf(param);
  if (pattern.type === "AssignmentPattern") return [pattern, pattern.left];
  return [pattern, pattern.type === "RestElement" ? pattern.argument : pattern];
}

function signatureOf(file: Lowering, node: FunctionNode, name: Node | undefined): Signature {
  const parameters = node.params.map((param) => {
    const [pattern, inner] = patternsOf(param);
    return {
      target: lowerTarget(file, inner),
      type: lowerType(file, (inner as { typeAnnotation?: TsTypeAnnotation }).typeAnnotation?.typeAnnotation),
      fallback: pattern.type === "AssignmentPattern" ? lower(file, pattern.right) : null,
      decorators: lowerDecorators(file, "decorators" in param ? param.decorators : []),
      isRest: pattern.type === "RestElement",
    };
  });
  const line = file.source.lineOf(name && "span" in name ? (name as HasSpan) : node);
  return {
    name: name ? keyName(name) : undefined,
    line,
    parameters,
    decorators: lowerDecorators(file, node.decorators),
  };
}

/** Whether a function is called speculatively if nothing is seen to call it. A component seldom adds routes, whatever it calls. */
function addsRoutes({ scan }: Lowering, node: FunctionNode): boolean {
  const marks = scan?.marks.get(node as unknown as Node) ?? 0;
  return (marks & ROUTING) !== 0 && (!(marks & JSX) || (marks & PAGES) !== 0 || scan?.hasRouters === true);
}

/** A function's parameters and body. A decorated method is a framework's to call, so it is never called speculatively. */
function lowerCode(file: Lowering, node: FunctionNode, name: Node | undefined, isDecorated = false): FunctionCode {
  const { body: written } = node;
  const lowerBody = (code: NonNullable<typeof written>): Stmt[] =>
    "stmts" in code ? lowerStatements(file, code.stmts) : [["return", lower(file, code)]];
  if (!file.scan) return { signature: signatureOf(file, node, name), ...(written && { body: lowerBody(written) }) };
  if (!written) return {};
  file.depth++;
  const prologue: Stmt[] = [];
  const properties: string[] = [];
  const types: (string | null)[] = [];
  const tokens: Expr[] = [];
  const params = node.params.flatMap((param, index) => {
    const [pattern, inner] = patternsOf(param);
    const name = inner.type === "Identifier" ? inner.value : `%${index}`;
    if (name === "this") return [];
    types.push(/^[\w.]+/.exec(annotationOf(file, inner) ?? "")?.[0] ?? null);
    tokens.push(("decorators" in param && injectedToken(lowerDecorators(file, param.decorators))) || null);
    if (pattern.type !== "Identifier")
      prologue.push(...bind(file, pattern.type === "RestElement" ? inner : pattern, ["id", name]));
    if (param.type === "TsParameterProperty") {
      properties.push(name);
      prologue.push(["do", ["assign", ["get", ["id", "this"], name], ["id", name]]]);
    }
    return [pattern.type === "RestElement" ? `*${name}` : name];
  });
  const body = lowerBody(written);
  file.depth--;
  const routing = !isDecorated && addsRoutes(file, node) ? file.source.lineOf(node) : undefined;
  return {
    ...compact({ params, properties, types: types.some(Boolean) ? types : [], routing }),
    ...(tokens.some(Boolean) && { tokens }),
    body: [...prologue, ...body],
  };
}

function lowerDecorators(file: Lowering, decorators: Decorator[] | undefined): Expr[] {
  return (decorators ?? []).map(({ expression }) => lower(file, expression)).filter((each) => each !== null);
}

function lowerMember(file: Lowering, member: ClassMember): MemberCode[] {
  const name = "key" in member ? keyName(member.key) : undefined;
  if (name === undefined || !("key" in member)) return [];
  const head = {
    name,
    line: file.source.lineOf(member.key),
    static: ("isStatic" in member && member.isStatic) || undefined,
  };
  if (member.type === "Constructor")
    return [{ ...head, kind: "method", value: ["fn", lowerCode(file, member, member.key)] }];
  if (member.type === "ClassMethod" || member.type === "PrivateMethod") {
    if (member.kind === "setter") return [];
    const decorators = lowerDecorators(file, member.function.decorators);
    const code = lowerCode(file, member.function, member.key, decorators.length > 0);
    return [{ ...head, ...compact({ decorators }), kind: member.kind, value: ["fn", code] }];
  }
  const decorators = lowerDecorators(file, member.decorators);
  const type = decorators.length > 0 ? annotationOf(file, member) : undefined;
  return [
    {
      ...head,
      ...compact({ decorators, type }),
      ...(member.value ? { value: lower(file, member.value) } : {}),
    },
  ];
}

/** Lowers a class. */
export function lowerClass(file: Lowering, node: Class, id: Identifier | undefined): ClassCode {
  return {
    name: id?.value ?? "default",
    line: file.source.lineOf(id ?? node),
    bases: node.superClass ? [lower(file, node.superClass)] : [],
    decorators: lowerDecorators(file, node.decorators),
    members: node.body.flatMap((member) => lowerMember(file, member)),
  };
}
