// Reduces JavaScript's loops and `switch` to the linker's `for` and `if`.
import type { ForInStatement, ForOfStatement, ForStatement, Statement, SwitchStatement } from "@swc/core";
import type { Expr, Stmt } from "../../../model/program.ts";
import { boundNames, keyName } from "../syntax.ts";
import { type Lowering, lower, lowerTarget } from "./expression.ts";
import { bind, lowerStatements } from "./statement.ts";

const MAX_CASES = 100;

/** An `if`, unless both of its arms are empty. */
export function branch(test: Expr, then: Stmt[], otherwise: Stmt[] = []): Stmt[] {
  return then.length + otherwise.length === 0 ? [] : [["if", test, then, otherwise]];
}

function lowerInside(file: Lowering, inLoop: boolean, body: readonly Statement[]): Stmt[] {
  const outer = file.inLoop;
  file.inLoop = inLoop;
  const statements = lowerStatements(file, body);
  file.inLoop = outer;
  return statements;
}

/** A loop over something that is not known. */
export function lowerWhile(file: Lowering, body: Statement): Stmt {
  return ["for", "%item", null, lowerInside(file, true, [body])];
}

/** `for … of` and `for … in`. */
export function lowerEach(file: Lowering, node: ForOfStatement | ForInStatement): Stmt {
  const pattern = node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left;
  const right = lower(file, node.right);
  const items: Expr = node.type === "ForInStatement" ? ["call", ["get", ["id", "Object"], "keys"], [right], 0] : right;
  if (!file.scan) return ["for", "", items, lowerInside(file, true, [node.body]), lowerTarget(file, pattern)];
  return ["for", "%item", items, [...bind(file, pattern, ["id", "%item"]), ...lowerInside(file, true, [node.body])]];
}

/** What a counter goes through: a table's indexes, or the numbers between two others. */
function countedBy(file: Lowering, start: Expr, { test, update }: ForStatement): Expr {
  if (test?.type !== "BinaryExpression" || (test.operator !== "<" && test.operator !== "<=")) return null;
  const step = update?.type === "AssignmentExpression" && update.operator === "+=" && lower(file, update.right);
  if (step !== 1 && !(update?.type === "UpdateExpression" && update.operator === "++")) return null;
  const { operator, right: bound } = test;
  if (start === 0 && operator === "<" && bound.type === "MemberExpression" && keyName(bound.property) === "length")
    return ["call", ["get", lower(file, bound.object), "keys"], [], 0];
  return ["call", ["id", "%range"], [start, ["op", "+", lower(file, bound), operator === "<" ? 0 : 1]], 0];
}

/** A `for` with a counter. */
export function lowerCount(file: Lowering, node: ForStatement): Stmt {
  const counter = node.init?.type === "VariableDeclaration" ? node.init.declarations[0] : undefined;
  const items = countedBy(file, lower(file, counter?.init), node);
  return ["for", boundNames(counter?.id)[0]?.value ?? "%item", items, lowerInside(file, true, [node.body])];
}

function leaves(body: readonly Statement[]): boolean {
  const last = body.at(-1);
  return last?.type === "BlockStatement"
    ? leaves(last.stmts)
    : /^(?:Break|Return|Throw|Continue)/.test(last?.type ?? "");
}

/** A `switch`, as one `if` for each case, which runs if it matches or if one that falls into it does. */
export function lowerSwitch(file: Lowering, { discriminant, cases }: SwitchStatement): Stmt[] {
  const name = `%t${file.temporaries++}`;
  const anyOf = (tests: Expr[]): Expr =>
    cases.length > MAX_CASES ? null : tests.reduce((any, each): Expr => ["op", "||", any, each]);
  const matches = cases.map(({ test }): Expr => (test ? ["op", "==", ["id", name], lower(file, test)] : false));
  let entered: Expr[] = [];
  const branches = cases.flatMap(({ test, consequent }, index) => {
    entered.push(test ? (matches[index] ?? null) : ["not", anyOf(matches)]);
    const statements = branch(anyOf(entered), lowerInside(file, false, consequent));
    if (leaves(consequent)) entered = [];
    return statements;
  });
  return branches.length === 0 ? [] : [["let", name, lower(file, discriminant)], ...branches];
}
