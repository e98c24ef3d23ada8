// Reduces a validator's schema of settings to the defaults that it gives. The rest of a schema is dropped.
import type { CallExpression, Expression, ObjectExpression } from "@swc/core";
import { VARIABLE_NAME } from "../../../analysis/extract/env.ts";
import type { Entry, Expr } from "../../../model/program.ts";
import { defaultIn, stepsOf } from "../schemas.ts";
import { keyName, rootName } from "../syntax.ts";
import { type Lowering, lower } from "./expression.ts";

/** What a schema's field gives for a variable: the variable or its default, through any `transform`. */
export function lowerVariable(file: Lowering, name: string, node: Expression): Expr {
  const given = defaultIn(node);
  const fallback = given ? lower(file, given) : undefined;
  const value: Expr = fallback === undefined ? ["env", name] : ["op", "default", ["env", name], fallback];
  const transform = stepsOf(node).find(([step]) => step === "transform")?.[1][0];
  return transform && fallback !== null ? ["call", lower(file, transform), [value], 0] : value;
}

function lowerFields(file: Lowering, { properties }: ObjectExpression): Entry[] {
  return properties.flatMap((property): Entry[] => {
    const name = property.type === "KeyValueProperty" ? keyName(property.key) : undefined;
    if (name === undefined || property.type !== "KeyValueProperty") return [];
    if (VARIABLE_NAME.test(name)) return [[name, lowerVariable(file, name, property.value)]];
    const given = defaultIn(property.value);
    const value = given ? lower(file, given) : lowerSchema(file, property.value);
    return value === null ? [] : [[name, value]];
  });
}

/** A call into a validator. It is unknown unless it describes or parses settings. */
export function lowerSchema(file: Lowering, node: Expression): Expr {
  let schema: Expr = null;
  for (const [name, [first, second]] of stepsOf(node)) {
    const fields =
      first?.type === "ObjectExpression" && /object$|^(?:keys|extend)$/i.test(name) ? lowerFields(file, first) : [];
    if (fields.length > 0) schema = ["call", ["id", "%schema"], [["object", fields], ...(schema ? [schema] : [])], 0];
    else if (first && /^(?:safeP|p)arse|^validate/.test(name)) {
      // valibot takes the schema first: `parse(schema, input)`.
      if (!schema && second && file.scan?.env.isEnvObject(second))
        schema = ["call", ["get", lower(file, first), name], [], 0];
      else if (schema) schema = ["call", ["get", schema, name], [lower(file, first)], 0];
    }
  }
  return schema;
}

/** Whether the call is a field of a schema of the environment, under this key. */
export function describesVariable(file: Lowering, name: string, node: CallExpression): boolean {
  return (
    file.scan?.env.declares(name) ||
    (VARIABLE_NAME.test(name) && file.inert.has(rootName(node) ?? "") && !!defaultIn(node))
  );
}
