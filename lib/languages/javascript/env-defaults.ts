// Which reads of environment variables the code around them gives a default.
import type { Expression, Node } from "@swc/core";
import { dottedName, unwrap } from "./syntax.ts";

const CONVERSIONS = /^(?:Number|String|parseInt|parseFloat|Number\.parse(?:Int|Float))$/;

/** The reads that have a default. It is told of outer nodes first. */
export class Defaults {
  private readonly defaulted = new Set<Node>();
  private readonly conditions = new Set<Node>();
  private readonly variableOf: (node: Expression) => string | undefined;

  constructor(variableOf: Defaults["variableOf"]) {
    this.variableOf = variableOf;
  }

  has(read: Node): boolean {
    return this.defaulted.has(read);
  }

  /** The nodes whose absence makes the expression fall through to what follows it. */
  private operands(node: Expression): Expression[] {
    const inner = unwrap(node);
    if (inner.type === "UnaryExpression" && inner.operator === "+") return this.operands(inner.argument);
    if (inner.type === "BinaryExpression" && (inner.operator === "||" || inner.operator === "??")) {
      return [...this.operands(inner.left), ...this.operands(inner.right)];
    }
    if (inner.type !== "CallExpression") return [inner];
    const [first] = inner.arguments;
    if (first && CONVERSIONS.test(dottedName(inner.callee) ?? "")) return this.operands(first.expression);
    const callee = unwrap(inner.callee as Expression);
    return callee.type === "MemberExpression" ? [inner, ...this.operands(callee.object)] : [inner];
  }

  /** `a || b` as a test chooses a branch; it gives no default. */
  noteCondition(test: Expression): void {
    const inner = unwrap(test);
    if (inner.type !== "BinaryExpression") return;
    this.conditions.add(inner);
    this.noteCondition(inner.left);
    this.noteCondition(inner.right);
  }

  /** `process.env.PORT ?? 3000`. */
  noteFallback(node: Node, left: Expression, right: Expression): void {
    const fallback = unwrap(right);
    if (this.conditions.has(node) || dottedName(fallback) === "undefined" || this.variableOf(fallback)) return;
    for (const operand of this.operands(left)) this.defaulted.add(operand);
  }

  /** `process.env.PORT ? Number(process.env.PORT) : 3000`. */
  noteChoice(test: Expression, consequent: Expression): void {
    const name = this.variableOf(unwrap(test));
    const uses = name ? this.operands(consequent).filter((operand) => this.variableOf(operand) === name) : [];
    if (uses.length > 0) for (const node of [unwrap(test), ...uses]) this.defaulted.add(node);
  }
}
