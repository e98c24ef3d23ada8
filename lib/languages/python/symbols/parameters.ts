// The parameters that a function declares, and the arguments that a call gives.
import { argumentsOf, parameter, SPREAD } from "../../../analysis/extract/calls.ts";
import type { Arguments, Definition } from "../../../model/symbols.ts";
import { fieldOf, argumentsOf as givenTo, parametersOf } from "../nodes.ts";
import type { PyNode, PySource } from "../syntax.ts";

const KEEPS_PARAMETERS =
  /^(?:(?:static|class|abstract)method|override|overload|final|(?:lru_)?cache|(?:async)?contextmanager|atomic|deprecated)$/;

/** A function's parameters. A method's first one is its receiver. */
export function describeParameters(
  source: PySource,
  definition: PyNode,
  decorators: readonly string[],
  isMethod: boolean,
): Partial<Definition> {
  const all = parametersOf(source, definition);
  const marks = fieldOf(definition, "parameters")?.children ?? [];
  const slash = marks.find(({ type }) => type === "positional_separator")?.from ?? -1;
  const star = marks.find((each) => source.textOf(each).startsWith("*"))?.from ?? Infinity;
  const hasReceiver = isMethod && !decorators.includes("staticmethod") && !all[0]?.name.startsWith("*");
  const parameters = all.slice(Number(hasReceiver)).map(({ name, node: { from }, fallback }) =>
    parameter(name.replace(/^\*+/, ""), {
      optional: fallback,
      variadic: name.startsWith("*"),
      only: from > star || name.startsWith("**") ? "keyword" : (from < slash || from === star) && "position",
    }),
  );
  return {
    parameters,
    ...(hasReceiver && !decorators.includes("classmethod") && { takesReceiver: true }),
    ...(decorators.some((each) => !KEEPS_PARAMETERS.test(each)) && { uncertainParameters: true }),
  };
}

/** The arguments of a call. */
export function argumentsIn(source: PySource, call: PyNode): Arguments {
  return argumentsOf(
    givenTo(call).map(({ type, children }) =>
      type.endsWith("_splat") ? SPREAD : type === "keyword_argument" ? source.textOf(children[0]) : undefined,
    ),
  );
}
