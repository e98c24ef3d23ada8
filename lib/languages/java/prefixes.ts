// The calls by which Java code puts a prefix on annotated routes. Each is lowered to a call that its framework reads.

import type { Lowerer } from "../../analysis/tree-sitter/lower.ts";
import type { Node, Part } from "../../analysis/tree-sitter/nodes.ts";
import { childrenOf, lineOf, partOf, stringOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { Expr, Stmt } from "../../model/program.ts";

/** The call that stands for any way of mapping the JAX-RS servlet. */
export const APPLICATION_PATH = "jakarta.ws.rs.ApplicationPath";
const ADD_PATH_PREFIX = "org.springframework.web.bind.annotation.addPathPrefix";

/** The calls of which a predicate on controllers may be made, for its names alone to tell what it covers. */
const PLAIN_TEST =
  /^(?:for(?:Annotation|BasePackage|AssignableType|AnyHandlerType)|isAnnotationPresent|and|getPackage(?:Name)?|getName|startsWith|contains|equals)$/;

/** The names that lead to these calls in a file's text, which stand for imports of their frameworks. */
export function prefixImports(text: string): string[] {
  const isJaxRs =
    /\.set(?:UrlPattern|JerseyRootPath)\(/.test(text) ||
    (text.includes(".addServlet(") && text.includes("ServletContainer"));
  return [
    ...(isJaxRs ? [APPLICATION_PATH] : []),
    ...(/\.(?:addPathPrefix|setPathPrefixes)\(/.test(text) ? [ADD_PATH_PREFIX] : []),
  ];
}

/** The types and the packages that a predicate names; nothing if it does more than name them. */
function predicateOf(node: Part): Expr[] {
  if (!node || node.type === "identifier" || /!|\|\|/.test(node.text)) return [];
  if (!node.descendantsOfType("method_invocation").every((call) => PLAIN_TEST.test(textAt(call, "name")))) return [];
  const types = node.descendantsOfType("class_literal").map((each) => textAt(each, 0));
  const packages = node.descendantsOfType("string_literal").map((each) => stringOf(each) ?? "");
  return [
    ["list", types],
    ["list", packages],
  ];
}

/** A prefix. A field that `@Value` fills stands for its placeholder. */
function prefixOf(node: Part, root: Node, lower: Lowerer): Expr {
  const field = root
    .descendantsOfType("field_declaration")
    .find((each) => textAt(partOf(each, "declarator"), "name") === node?.text);
  const injected = field?.text.includes("@Value") ? field.descendantsOfType("string_literal")[0] : undefined;
  return lower.expr(injected ?? node);
}

/** Whether an argument, or the variable that it names, is Jersey's servlet. */
function isJaxRsServlet(node: Part, root: Node): boolean {
  const declared = root.descendantsOfType("variable_declarator").find((each) => textAt(each, "name") === node?.text);
  return /ServletContainer|jersey/i.test((declared ?? node)?.text ?? "");
}

/** The keys and values of `Map.of(…)`, or those that are put in a variable. */
function pairsOf(map: Part, root: Node): [key: Part, value: Part][] {
  const fills = (call: Node): boolean => textAt(call, "name") === "put" && textAt(call, "object") === map?.text;
  const isLiteral = /^(?:of|singletonMap)$/.test(textAt(map, "name"));
  const calls = isLiteral ? [map] : root.descendantsOfType("method_invocation").filter(fills);
  const args = calls.flatMap((call) => childrenOf(partOf(call, "arguments")));
  return args.flatMap((key, at) => (at % 2 === 0 ? [[key, args[at + 1]]] : []));
}

/** Those calls in a file, wherever they stand. */
export function prefixCalls(root: Node, lower: Lowerer): Stmt[] {
  if (prefixImports(root.text).length === 0) return [];
  return root.descendantsOfType("method_invocation").flatMap((node): Stmt[] => {
    const [first, second] = childrenOf(partOf(node, "arguments"));
    const call = (callee: string, prefix: Part, ...rest: Expr[]): Stmt[] => [
      ["do", ["call", ["id", callee], [prefixOf(prefix, root, lower), ...rest], lineOf(node)]],
    ];
    const name = textAt(node, "name");
    if (name === "addPathPrefix") return call(ADD_PATH_PREFIX, first, ...predicateOf(second));
    if (name === "setPathPrefixes") {
      const pairs = pairsOf(first, root);
      if (pairs.length === 0) return call(ADD_PATH_PREFIX, first);
      return pairs.flatMap(([prefix, predicate]) => call(ADD_PATH_PREFIX, prefix, ...predicateOf(predicate)));
    }
    if (name === "setJerseyRootPath") return call(APPLICATION_PATH, first);
    if (name === "setUrlPattern" && /jersey/i.test(textAt(node, "object"))) return call(APPLICATION_PATH, first);
    return name === "addServlet" && second && isJaxRsServlet(first, root) ? call(APPLICATION_PATH, second) : [];
  });
}
