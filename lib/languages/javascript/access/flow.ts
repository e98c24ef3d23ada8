// The control flow of JavaScript and TypeScript.
import type * as swc from "@swc/core";
import {
  block,
  cases,
  equalsAny,
  type Flow,
  type FlowParameter,
  indexed,
  NOTHING,
  OPAQUE,
  operation,
} from "../../../model/flow.ts";
import { keyName, type Script } from "../syntax.ts";

/** swc's types leave out some nodes and misname others, so nodes are read by their fields. */
type Tree = swc.Node & swc.HasSpan & { [field: string]: Tree & Tree[] & string };

const MAX_DEPTH = 200;
const OPERATORS = new Map(Object.entries({ "===": "==", "!==": "!=" }));

/** The field that holds all of a node's value. */
const WRAPPED = new Map(
  Object.entries({
    expression: `ExpressionStatement ParenthesisExpression TsAsExpression TsConstAssertion TsSatisfiesExpression Decorator
      TsNonNullExpression TsTypeAssertion TsInstantiation ExportDefaultExpression Computed JSXExpressionContainer`,
    argument: "AwaitExpression YieldExpression",
    declaration: "ExportDeclaration",
    decl: "ExportDefaultDeclaration",
    typeAnnotation: "TsTypeAnnotation",
    body: "LabeledStatement",
  }).flatMap(([field, types]) => types.split(/\s+/).map((type) => [type, field])),
);

class Reader {
  private readonly script: Script;
  private depth = 0;

  constructor(script: Script) {
    this.script = script;
  }

  readonly read = (node: Tree | undefined | null): Flow => {
    if (!node || this.depth > MAX_DEPTH) return node ? OPAQUE : NOTHING;
    this.depth++;
    const field = WRAPPED.get(node.type);
    const flow = field ? this.read(node[field]) : (this.expression(node) ?? this.statement(node) ?? OPAQUE);
    this.depth--;
    return flow;
  };

  private all(nodes: readonly Tree[] | undefined): Flow[] {
    return (nodes ?? []).map(this.read);
  }

  private literal(value: string | number | boolean | null, at: Tree): Flow {
    return { kind: "literal", value, line: this.script.lineOf(at) };
  }

  /** Arguments, or the items of an array. */
  private items(nodes: readonly Tree[] | undefined): Flow[] {
    return (nodes ?? []).map((each) => {
      const value = this.read(each?.expression);
      return each?.spread ? { kind: "pair", key: undefined, value } : value;
    });
  }

  private pair(key: Tree, value: Flow): Flow {
    return {
      kind: "pair",
      key: key.type === "Computed" ? this.read(key) : this.literal(keyName(key) ?? "", key),
      value,
    };
  }

  private parameter(node: Tree): FlowParameter {
    const pattern = node.pat ?? node.param ?? node;
    const target = pattern.type === "AssignmentPattern" ? pattern.left : (pattern.argument ?? pattern);
    return {
      target: this.read(target),
      type: target?.typeAnnotation ? this.read(target.typeAnnotation) : undefined,
      fallback: pattern.type === "AssignmentPattern" ? this.read(pattern.right) : undefined,
      decorators: this.all(node.decorators),
      isRest: pattern.type === "RestElement",
    };
  }

  private function(node: Tree, name: Tree | undefined): Flow {
    const line = this.script.lineOf(name ?? node);
    const body = node.body ? this.read(node.body) : undefined;
    return {
      kind: "function",
      name: name ? keyName(name) : undefined,
      line,
      parameters: (node.params ?? []).map((each: Tree) => this.parameter(each)),
      decorators: this.all(node.decorators),
      body: body && !node.body?.stmts ? { kind: "return", value: body, line } : body,
    };
  }

  private member(node: Tree, of: Flow, optional: boolean): Flow {
    const { property } = node as Tree & { property: Tree };
    const line = this.script.lineOf(property);
    if (property.type === "Computed") return indexed(of, this.read(property), line);
    return { kind: "get", of, name: keyName(property) ?? "", line, ...(optional && { optional }) };
  }

  private template(node: Tree): Flow {
    const parts = (node.quasis ?? []).flatMap((text: Tree, at: number) => [
      this.literal(text.cooked ?? text.raw ?? "", text),
      ...this.all(node.expressions?.slice(at, at + 1) as Tree[]),
    ]);
    return parts.length === 1 && parts[0] ? parts[0] : operation("+", ...parts);
  }

  private expression(node: Tree): Flow | undefined {
    const { read } = this;
    const key = node.key as Tree;
    const line = node.span ? this.script.lineOf(node) : 0;
    switch (node.type) {
      case "Identifier":
        return node.value === "undefined" ? this.literal(null, node) : { kind: "name", name: node.value ?? "", line };
      case "ThisExpression":
      case "Super":
        return { kind: "name", name: node.type === "Super" ? "super" : "this", line };
      case "StringLiteral":
      case "NumericLiteral":
      case "BooleanLiteral":
      case "NullLiteral":
        return this.literal(node.value ?? null, node);
      case "RegExpLiteral":
        return { kind: "literal", value: node.pattern ?? "", line, isPattern: true };
      case "TemplateLiteral":
        return this.template(node);
      case "TaggedTemplateExpression":
        return { kind: "call", callee: read(node.tag), args: [read(node.template)] };
      case "MemberExpression":
      case "SuperPropExpression":
        return this.member(node, read(node.object ?? node.obj), false);
      case "OptionalChainingExpression":
        return node.base?.type === "MemberExpression"
          ? this.member(node.base, read(node.base.object), true)
          : read(node.base);
      case "CallExpression":
      case "NewExpression":
        return { kind: "call", callee: read(node.callee), args: this.items(node.arguments) };
      case "TsTypeReference":
        return {
          kind: "call",
          callee: read(node.typeName),
          args: [],
          typeArguments: this.all(node.typeParams?.params),
        };
      case "ArrayExpression":
        return { kind: "list", items: this.items(node.elements) };
      case "ArrayPattern":
        return { kind: "list", items: this.all(node.elements) };
      case "ObjectExpression":
      case "ObjectPattern":
        return {
          kind: "list",
          items: (node.properties ?? []).map((each: Tree) =>
            each.type === "Identifier" ? this.pair(each, read(each)) : read(each),
          ),
        };
      case "KeyValueProperty":
      case "KeyValuePatternProperty":
        return this.pair(key, read(node.value));
      case "AssignmentPatternProperty":
        return this.pair(key, node.value ? operation("??", read(key), read(node.value)) : read(key));
      case "AssignmentPattern":
        return operation("??", read(node.left), read(node.right));
      case "MethodProperty":
        return this.pair(key, this.function(node, key));
      case "SpreadElement":
      case "RestElement":
        return { kind: "pair", key: undefined, value: read(node.arguments ?? node.argument) };
      case "UnaryExpression":
        return node.operator === "void" ? read(node.argument) : operation(node.operator ?? "", read(node.argument));
      case "BinaryExpression":
        return operation(OPERATORS.get(node.operator ?? "") ?? node.operator ?? "", read(node.left), read(node.right));
      case "AssignmentExpression": {
        const [target, value, operator] = [read(node.left), read(node.right), String(node.operator).slice(0, -1)];
        return { kind: "set", target, value: operator ? operation(operator, target, value) : value };
      }
      case "SequenceExpression":
        return block(...this.all(node.expressions));
      case "ConditionalExpression":
      case "IfStatement":
        return { kind: "if", test: read(node.test), yes: read(node.consequent), no: read(node.alternate) };
      case "ArrowFunctionExpression":
      case "FunctionExpression":
      case "FunctionDeclaration":
        return this.function(node, node.identifier);
      default:
        return undefined;
    }
  }

  private statement(node: Tree): Flow | undefined {
    const { read } = this;
    switch (node.type) {
      case "BlockStatement":
      case "FunctionBody":
        return block(...this.all(node.stmts));
      case "VariableDeclaration":
        return block(...this.all(node.declarations));
      case "VariableDeclarator":
      case "TsEnumMember":
        return { kind: "set", target: read(node.id), value: read(node.init), declares: true };
      case "TsEnumDeclaration":
        return { kind: "other", items: this.all(node.members) };
      case "ReturnStatement":
      case "ThrowStatement": {
        const kind = node.type === "ThrowStatement" ? "throw" : "return";
        return { kind, value: read(node.argument), line: this.script.lineOf(node) };
      }
      case "BreakStatement":
      case "ContinueStatement":
        return { kind: "leave", to: node.type === "BreakStatement" ? "break" : "continue" };
      case "TryStatement": {
        const { handler } = node;
        const catches = handler ? [{ types: [], target: read(handler.param), body: read(handler.body) }] : [];
        return { kind: "try", body: read(node.block), catches };
      }
      case "ForOfStatement":
        return {
          kind: "loop",
          target: read(node.left?.declarations?.[0]?.id),
          items: read(node.right),
          body: read(node.body),
        };
      case "ForStatement":
      case "ForInStatement":
      case "WhileStatement":
      case "DoWhileStatement":
        return { kind: "loop", items: OPAQUE, body: read(node.body) };
      case "SwitchStatement":
        return this.switch(node);
      case "ClassDeclaration":
      case "ClassExpression":
        return {
          kind: "class",
          name: node.identifier?.value ?? "default",
          line: this.script.lineOf(node.identifier ?? node),
          bases: node.superClass ? [read(node.superClass)] : [],
          decorators: this.all(node.decorators),
          members: this.all(node.body),
        };
      case "ClassMethod":
      case "PrivateMethod":
      case "Constructor":
        return this.function(node.function ?? node, node.key);
      case "ClassProperty":
        return { kind: "set", target: read(node.key), value: node.value ? read(node.value) : OPAQUE, declares: true };
      default:
        return undefined;
    }
  }

  /** A case with no code shares that of the next. */
  private switch({ discriminant, cases: arms }: Tree): Flow {
    const armOf = ({ test }: Tree, at: number): [Flow | undefined, Flow] => {
      const code = (arms as Tree[]).slice(at).find(({ consequent }) => consequent?.length)?.consequent;
      const body = this.all(code).flatMap((each) => (each.kind === "block" ? each.items : each));
      const matches = equalsAny(this.read(discriminant), test ? [this.read(test)] : []);
      return [matches, block(...body.filter(({ kind }) => kind !== "leave"))];
    };
    return cases((arms as Tree[]).map(armOf));
  }
}

/** The flow of a parsed file. */
export function scriptFlow(script: Script): Flow {
  return block(...(script.items as unknown as Tree[]).map(new Reader(script).read));
}
