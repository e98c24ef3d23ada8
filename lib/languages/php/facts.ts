// The facts of a PHP file.

import { VARIABLE_NAME } from "../../analysis/extract/env-helpers.ts";
import type { Extractor, ProgramExtractor } from "../../analysis/language.ts";
import { usedNames } from "../../analysis/resolve/namespaces.ts";
import { loadFacts, loadLowering, type SourceSyntax } from "../../analysis/tree-sitter/facts.ts";
import { lineOf, partOf } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import type { Import, Outline } from "../../model/facts.ts";
import { specifiersOf } from "../../model/facts.ts";
import { isModel } from "./lower/classes.ts";
import { isRouting } from "./lower/file.ts";
import { lowering } from "./lower/index.ts";
import { INCLUDES, includedPath, namespaceOf, prepared, useOf } from "./syntax.ts";
import { tests } from "./tests.ts";

const NAME = "[(name) (qualified_name)]";

const QUERY = `
(class_declaration name: (_) @type.class) @class
(interface_declaration name: (_) @type.interface)
(trait_declaration name: (_) @type.interface)
(enum_declaration name: (_) @type.enum)
(function_definition name: (_) @symbol.function)
(program (const_declaration (const_element . (name) @symbol.constant)))
(namespace_definition name: (_) @namespace)
(namespace_use_clause) @use
[${INCLUDES.map((type) => `(${type})`).join(" ")}] @include

(named_type ${NAME} @name)
(base_clause ${NAME} @name)
(class_interface_clause ${NAME} @name)
(use_declaration ${NAME} @name)
(attribute . ${NAME} @name)
(object_creation_expression . ${NAME} @name)
(scoped_call_expression scope: ${NAME} @name)
(scoped_property_access_expression scope: ${NAME} @name)
(class_constant_access_expression . ${NAME} @name)
(binary_expression operator: "instanceof" right: ${NAME} @name)
(function_call_expression function: ${NAME} @name)

(function_call_expression function: (_) @reader arguments: (arguments . (argument (_) @env.name) . (argument)? @env.default)
  (#any-of? @reader "env" "getenv" "\\\\env" "\\\\getenv")) @env
(subscript_expression . (variable_name) @table . (_) @env.name (#eq? @table "$_ENV")) @env
(function_call_expression function: (name) @naming.callee arguments: (arguments . (argument (string) @naming.name)))
(attribute (arguments (argument) @setting (#match? @setting "%env\\\\(|^env:")))`;

/** A comment that a framework reads. It is only noticed, so that a gap can say that it is not read. */
const ANNOTATION = /\* *@(Route|Rest\\\w+|ORM\\Entity)\b/g;

function importsOf({ captured }: ParsedFile): Import[] {
  const own = captured("namespace").map(({ text }): Import => [text, 1, ["*"]]);
  const used = captured("use").map((clause): Import => {
    const [whole, local] = useOf(clause);
    const name = whole.slice(whole.lastIndexOf("\\") + 1);
    return [whole, lineOf(clause), [name === local ? name : [name, local]]];
  });
  const included = captured("include").flatMap((node): Import[] => {
    const path = includedPath(partOf(node, 0));
    return path ? [[path, lineOf(node), [], "inline"]] : [];
  });
  const names = captured("name").map(({ text }) => text);
  return [...own, ...used, ...included, ...usedNames(names, used)];
}

/** The variables that attributes inject: `#[Autowire("%env(int:PORT)%")]` and `#[Autowire(env: "PORT")]`. */
function injectedVariables({ captured }: ParsedFile): NonNullable<Outline["env"]> {
  return captured("setting").flatMap((node) => {
    const name = /(\w+)(?:\)%|["']$)/.exec(node.text)?.[1] ?? "";
    return VARIABLE_NAME.test(name) ? [[name, lineOf(node), node.text.includes("default:")] as const] : [];
  });
}

/** Facades and base classes often come with no import of the framework. */
function impliedFrameworks({ root, captured }: ParsedFile, routing: boolean): string[] {
  const { text } = root;
  const annotations = [...text.matchAll(ANNOTATION)].map(([, name]) => `@${name}`);
  return [
    ...annotations,
    ...(routing && !text.includes("RoutingConfigurator") ? ["$router"] : []),
    ...(captured("class").some(isModel) ? ["Illuminate\\Database\\Eloquent\\Model"] : []),
    ...captured("name").flatMap(({ text: name }) => (name === "register_rest_route" ? name : [])),
  ];
}

const syntax: SourceSyntax = {
  grammar: "php",
  prepared,
  query: QUERY,
  isExported: () => true,
  qualifiedName: (name) => [namespaceOf(name), name.text].filter(Boolean).join("\\"),
  imports: importsOf,
  frameworkImports: (imports, file, routing) => [...specifiersOf(imports), ...impliedFrameworks(file, routing)],
  moreEnv: injectedVariables,
  functions: ["function_definition", "method_declaration", "anonymous_function", "arrow_function"],
  isRouting,
  tests,
  lowering,
};

/** Loads the extractor. */
export const load = (): Promise<Extractor> => loadFacts(syntax);

/** Loads the lowering. */
export const loadProgram = (): Promise<ProgramExtractor> => loadLowering(syntax);
