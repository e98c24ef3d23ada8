// Describes Python's classes, functions and variables.

import { parameter } from "../../../analysis/extract/calls.ts";
import { signatureOf } from "../../../analysis/extract/symbols.ts";
import { itemOf } from "../../../analysis/extract/terms.ts";
import type { Declaration } from "../../../analysis/tree-sitter/declarations.ts";
import { childrenOf, type Node, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Described } from "../../../analysis/tree-sitter/symbols/definitions.ts";
import type * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import type { Definition, Term } from "../../../model/symbols.ts";
import { decoratorNames, decoratorsOf, givenTo, lastNameOf, parameterName, statementsOf } from "../nodes.ts";
import { isAlias } from "./bindings.ts";
import { annotated, typeVariables } from "./types.ts";

/** What a caller gets from such a generator is what it yields. */
const YIELDS_ONCE = /contextmanager$|^fixture$/;
const KEEPS_PARAMETERS =
  /^(?:(?:static|class|abstract)method|override|overload|final|(?:lru_)?cache|(?:async)?contextmanager|atomic|deprecated)$/;
const MAKES_PROPERTY = /property$|^(?:setter|deleter|declared_attr)$/;

/** A function's parameters. A method's first one is its receiver. */
function describeParameters(node: Node, decorators: readonly string[], isMethod: boolean): Described {
  const all = childrenOf(partOf(node, "parameters"));
  const names = all.map(parameterName);
  const [slash, star] = [names.indexOf("/"), [...names, "*"].findIndex((name) => name.startsWith("*"))];
  const hasReceiver = isMethod && !decorators.includes("staticmethod") && star > 0;
  const parameters = names.flatMap((name, at) =>
    /^[*/]$/.test(name) || (hasReceiver && at === 0)
      ? []
      : parameter(name.replace(/^\*+/, ""), {
          optional: partOf(all[at], "value"),
          variadic: name.startsWith("*"),
          only: at > star || name.startsWith("**") ? "keyword" : (at < slash || at === star) && "position",
        }),
  );
  return {
    parameters,
    takesReceiver: hasReceiver && !decorators.includes("classmethod"),
    uncertainParameters: decorators.some((each) => !KEEPS_PARAMETERS.test(each)),
  };
}

function returnedBy(declaration: Declaration, decorators: readonly string[], terms: term.Terms): Term {
  const all = (capture: string): Node[] => terms.outline.capturedIn(declaration, capture);
  const [annotation, yielded] = [partOf(declaration.node, "return_type"), all("yielded")];
  const inferred = (): Term => (yielded.length > 0 ? ["list", terms.held(yielded)] : terms.held(all("returned")));
  const value = annotation ? terms.value(annotation) : inferred();
  return yielded.length > 0 && decorators.some((each) => YIELDS_ONCE.test(each)) ? itemOf(value) : value;
}

/** The function on which `@function.register` adds an implementation. */
function dispatcherOf(declaration: Declaration, terms: term.Terms): Term | undefined {
  const decorator = decoratorsOf(declaration).find((each) => lastNameOf(each) === "register");
  return decorator && terms.of(partOf(partOf(decorator, "function") ?? decorator, "object"));
}

function describeFunction(declaration: Declaration, isMethod: boolean, terms: term.Terms): Described {
  const [decorators, name] = [decoratorNames(declaration), declaration.name.text];
  const isProperty = isMethod && decorators.some((each) => MAKES_PROPERTY.test(each));
  const overrides = dispatcherOf(declaration, terms);
  return {
    ...(isMethod && { kind: name === "__init__" ? "constructor" : "method" }),
    ...(isProperty ? { kind: "field", accessor: true } : describeParameters(declaration.node, decorators, isMethod)),
    static: decorators.some((each) => /^(?:static|class)method$/.test(each)),
    abstract: decorators.includes("abstractmethod"),
    implicit: isMethod && /^__(?!init__)\w+__$/.test(name),
    ...(overrides && { overrides }),
    value: returnedBy(declaration, decorators, terms),
  };
}

/** The parameters that `@dataclass` makes of a class's fields. A base may add its own. */
function describeFields(declaration: Declaration, hasBases: boolean, terms: term.Terms): Described {
  const decorator = decoratorsOf(declaration).find((each) => lastNameOf(each) === "dataclass");
  if (!decorator || terms.outline.memberNamed(declaration, "__init__")) return {};
  const parameters = statementsOf(partOf(declaration.node, "body")).flatMap((field) => {
    const [type, value] = [textAt(field, "type"), textAt(field, "right")];
    if (field.type !== "assignment" || !type || /ClassVar|KW_ONLY/.test(type) || /\binit=False/.test(value)) return [];
    const optional = /^(?:\w+\.)?field\(/.test(value) ? value.includes("default") : value;
    return parameter(textAt(field, "left"), { optional });
  });
  const isRewritten = hasBases || decoratorsOf(declaration).length > 1 || /\binit=/.test(decorator.text);
  return { parameters, uncertainParameters: isRewritten || /\balias=/.test(declaration.node.text) };
}

function describeClass(declaration: Declaration, terms: term.Terms): Described {
  const written = givenTo(declaration.node).filter(({ type }) => type !== "keyword_argument");
  const isMarker = ({ text }: Node): boolean => /^(?:\w+\.)?(?:Generic|Protocol)\b/.test(text);
  const generic = [
    partOf(declaration.node, "type_parameters"),
    ...(written.some(isMarker) ? written.filter(isMarker) : written),
  ];
  const names = generic
    .flatMap((each) => each?.text.match(/\w+/g) ?? [])
    .filter((name) => typeVariables(terms).has(name));
  // These have no members that the project's could be mistaken for.
  const bases = written.filter((base) => !isMarker(base) && !/^(?:object|ABC)$/.test(lastNameOf(base)));
  const has = (pattern: RegExp): boolean => written.some(({ text }) => pattern.test(text));
  return {
    kind: has(/\bProtocol\b/) ? "interface" : has(/(?:Enum|Flag|Choices)$/) ? "enum" : "class",
    bases: bases.map((base) => annotated(base, terms)),
    ...describeFields(declaration, bases.length > 0, terms),
    typeParameters: [...new Set(names)],
    open: ["__getattr__", "__getattribute__"].some((name) => terms.outline.memberNamed(declaration, name)),
  };
}

function describeVariable({ node, name: { text: name }, match, parent }: Declaration): Described {
  const written = match.type ? `${name}: ${match.type.text}` : name;
  return {
    ...(parent === undefined && isAlias(node) && { kind: "type" }),
    signature: signatureOf(node.type === "type_alias_statement" ? `type ${textAt(node, "left")}` : written),
  };
}

/** What Python knows of a definition. */
export function describe(node: Node, _: Definition, terms: term.Terms, declaration: Declaration): Described {
  if (declaration.match.assignment) return describeVariable(declaration);
  const head = terms.file.text.slice(node.startIndex, partOf(node, "body")?.startIndex ?? node.endIndex);
  const isMethod = terms.outline.all[declaration.parent ?? -1]?.kind === "class";
  return {
    signature: signatureOf(head.replace(/\s#.*/g, "")),
    ...(declaration.kind === "class"
      ? describeClass(declaration, terms)
      : describeFunction(declaration, isMethod, terms)),
  };
}
