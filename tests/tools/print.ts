// Facts, programs, symbols and maps as text: one row to a line, so that a difference is easy to read.

const json = (value) => JSON.stringify(value);

/** An object's fields, with each item of a list on a line of its own. */
export function printRows(fields) {
  return Object.entries(fields).flatMap(([name, value]) =>
    (Array.isArray(value) ? value : [value]).flatMap((row) => (row === undefined ? [] : `${name} ${json(row)}`)),
  );
}

const indent = (text) => text.replace(/^/gm, "  ");
const block = (lines) => (lines.length === 0 ? "{}" : `{\n${indent(lines.join("\n"))}\n}`);
const listed = (items) => items.map(printExpr).join(", ");
const decorated = ({ decorators = [] }) => decorators.map((each) => `@${printExpr(each)} `).join("");

function printMember(member) {
  const { modifiers = [], name, type, value } = member;
  const head = [...modifiers, name].join(" ");
  return `${decorated(member)}${head}${type ? `: ${type}` : ""}${value === undefined ? "" : ` = ${printExpr(value)}`}`;
}

const EXPRESSIONS = {
  none: () => "none",
  id: (name) => name,
  get: (object, key) => printExpr(object) + (typeof key === "string" ? `.${key}` : `[${printExpr(key)}]`),
  call: (callee, args) => `${printExpr(callee)}(${listed(args)})`,
  op: (operator, left, right) => `(${printExpr(left)} ${operator} ${printExpr(right)})`,
  not: (operand) => `!${printExpr(operand)}`,
  cond: (test, then, otherwise) => `(${printExpr(test)} ? ${printExpr(then)} : ${printExpr(otherwise)})`,
  text: (parts) => `text(${listed(parts)})`,
  list: (items) => `[${listed(items)}]`,
  object: (entries) =>
    `{${entries.map((entry) => (entry.length === 1 ? "..." : "") + entry.map(printExpr).join(": ")).join(", ")}}`,
  fn: ({ params = [], body, routing }) =>
    `${routing ? "routing " : ""}fn(${params.join(", ")})${body ? ` ${block(printProgram(body))}` : ""}`,
  class: (code) =>
    `${decorated(code)}class ${code.name}(${listed(code.bases)}) ${block(code.members.map(printMember))}`,
  assign: (target, value) => `${printExpr(target)} = ${printExpr(value)}`,
  spread: (items) => `...${printExpr(items)}`,
  keyword: (name, value) => `${name}: ${printExpr(value)}`,
};

/** An expression. `?` is one whose value is not known. */
function printExpr(expr) {
  if (!Array.isArray(expr)) return expr === null ? "?" : json(expr);
  const [kind, ...parts] = expr;
  return EXPRESSIONS[kind]?.(...parts) ?? `${kind}(${listed(parts)})`;
}

/** A program, as one text for each statement. */
export function printProgram(program) {
  return program.map(([kind, ...parts]) => {
    const [first, second, third] = parts;
    if (kind === "let" || kind === "lazy") return `${kind} ${first} = ${printExpr(second)}`;
    if (kind === "for") return `for ${first} in ${printExpr(second)} ${block(printProgram(third))}`;
    if (kind === "do") return printExpr(first);
    if (kind !== "if") return [kind, ...parts.map(printExpr)].join(" ");
    const otherwise = third.length > 0 ? ` else ${block(printProgram(third))}` : "";
    return `if ${printExpr(first)} ${block(printProgram(second))}${otherwise}`;
  });
}
