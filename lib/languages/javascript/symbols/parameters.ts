// The parameters that a function declares, and the arguments that a call gives.
import { argumentsOf, parameter, SPREAD, withTrailingDefaults } from "../../../analysis/extract/calls.ts";
import { bounded } from "../../../analysis/extract/terms.ts";
import { type Arguments, type Parameter, UNKNOWN } from "../../../model/symbols.ts";
import { nameOf, type Tree } from "../tree.ts";
import type { Reader } from "./reader.ts";
import { parameterType } from "./types.ts";

/** A function's parameters. One that reads `arguments` takes any number more. */
export function parametersOf(reader: Reader, params: readonly Tree[], readsArguments: boolean): Parameter[] {
  const declared = params.flatMap((each) => {
    const pattern = each.pat ?? each.param ?? each;
    if (pattern.value === "this") return [];
    const bound = pattern.left ?? pattern.argument ?? pattern;
    const type = pattern.typeAnnotation?.typeAnnotation;
    const value = bounded(parameterType(reader, each));
    return parameter(bound.type === "Identifier" ? (nameOf(bound) ?? "") : "{…}", {
      optional: pattern.optional || pattern.right || (type?.types ?? [type]).some((part) => part?.kind === "void"),
      variadic: pattern.type === "RestElement",
      value: typeof value === "object" && value[0] === "list" ? UNKNOWN : value,
    });
  });
  return withTrailingDefaults(readsArguments ? [...declared, parameter("arguments", { variadic: true })] : declared);
}

/** The parameters that take whatever either of two overloads takes. Callers do not see those of the implementation. */
export function mergedOverloads(
  earlier: readonly Parameter[],
  later: readonly Parameter[],
  hasBody: boolean,
): Parameter[] {
  return (hasBody || later.length < earlier.length ? earlier : later).map((longer, at) => {
    const both = hasBody ? [earlier[at]] : [earlier[at], later[at]];
    const { name, value } = later[at] ?? longer;
    return parameter(name, {
      optional: both.some((each) => !each || each.optional || each.variadic),
      variadic: both.some((each) => each?.variadic),
      value: value ?? earlier[at]?.value ?? UNKNOWN,
    });
  });
}

/** The arguments of a call or of `new`. */
export function argumentsIn(call: Tree): Arguments {
  return argumentsOf((call.arguments ?? []).map(({ spread }) => (spread ? SPREAD : undefined)));
}
