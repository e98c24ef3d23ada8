// The facts of a PHP file.

import { VARIABLE_NAME } from "../../analysis/extract/env.ts";
import type { SourceFile } from "../../analysis/tree-sitter/declarations.ts";
import { namespaceImports, qualifiedName, type SourceSyntax } from "../../analysis/tree-sitter/facts.ts";
import { lineOf, partOf } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import type { Import, Outline } from "../../model/facts.ts";
import { specifiersOf } from "../../model/facts.ts";
import { declarations } from "./declarations.ts";
import { isModel } from "./lower/classes.ts";
import { isRouting } from "./lower/file.ts";
import { lowering } from "./lower/index.ts";
import { INCLUDES, includedPath } from "./syntax.ts";
import { tests } from "./tests.ts";

const NAME = "[(name) (qualified_name)]";

const QUERY = `
[${INCLUDES.map((type) => `(${type})`).join(" ")}] @include

(named_type ${NAME} @used)
(base_clause ${NAME} @used)
(class_interface_clause ${NAME} @used)
(use_declaration ${NAME} @used)
(attribute . ${NAME} @used)
(object_creation_expression . ${NAME} @used)
(scoped_call_expression scope: ${NAME} @used)
(scoped_property_access_expression scope: ${NAME} @used)
(class_constant_access_expression . ${NAME} @used)
(binary_expression operator: "instanceof" right: ${NAME} @used)
(function_call_expression function: ${NAME} @used)

(function_call_expression function: (_) @reader arguments: (arguments . (argument (_) @env.name) . (argument)? @env.default)
  (#any-of? @reader "env" "getenv" "\\\\env" "\\\\getenv")) @env
(subscript_expression . (variable_name) @table . (_) @env.name (#eq? @table "$_ENV")) @env
(function_call_expression function: (name) @naming.callee arguments: (arguments . (argument (string) @naming.name)))
(attribute (arguments (argument) @setting (#match? @setting "%env\\\\(|^env:")))`;

/** A comment that a framework reads. It is only noticed, so that a gap can say that it is not read. */
const ANNOTATION = /\* *@(Route|Rest\\\w+|ORM\\Entity)\b/g;

function dependencies(file: SourceFile): Import[] {
  const included = file.captured("include").flatMap((node): Import[] => {
    const path = includedPath(partOf(node, 0));
    return path ? [[path, lineOf(node), [], "inline"]] : [];
  });
  const [own = [], used = []] = ["namespace", "used"].map((capture) => file.captured(capture).map(({ text }) => text));
  return [...included, ...namespaceImports(file, "\\", own, used)];
}

/** The variables that attributes inject: `#[Autowire("%env(int:PORT)%")]` and `#[Autowire(env: "PORT")]`. */
function injectedVariables({ captured }: ParsedFile): NonNullable<Outline["env"]> {
  return captured("setting").flatMap((node) => {
    const name = /(\w+)(?:\)%|["']$)/.exec(node.text)?.[1] ?? "";
    return VARIABLE_NAME.test(name) ? [[name, lineOf(node), node.text.includes("default:")] as const] : [];
  });
}

/** Facades and base classes often come with no import of the framework. */
function impliedFrameworks({ text, captured, outline }: SourceFile, routing: boolean): string[] {
  const annotations = [...text.matchAll(ANNOTATION)].map(([, name]) => `@${name}`);
  return [
    ...annotations,
    ...(routing && !text.includes("RoutingConfigurator") ? ["$router"] : []),
    ...(outline.all.some(({ node }) => node.type === "class_declaration" && isModel(node))
      ? ["Illuminate\\Database\\Eloquent\\Model"]
      : []),
    ...captured("used").flatMap(({ text: name }) => (name === "register_rest_route" ? name : [])),
  ];
}

/** The rules. */
export const syntax: SourceSyntax = {
  ...declarations,
  query: QUERY,
  declares: (declared) => declared.map((each) => qualifiedName(each, "\\")),
  dependencies,
  frameworkImports: (imports, file, routing) => [...specifiersOf(imports), ...impliedFrameworks(file, routing)],
  moreEnv: injectedVariables,
  functions: ["function_definition", "method_declaration", "anonymous_function", "arrow_function"],
  isRouting,
  tests,
  lowering,
};
