// The plan's JSON Schema, for editors and planners. It is published as templates/plans/plan.schema.json.
import { type JsonSchema, toJsonSchema } from "@valibot/to-json-schema";
import { planSchema } from "./schema.ts";

const SCRIPT_OR_RUN: JsonSchema[] = [
  { required: ["script"], not: { required: ["run"] } },
  { required: ["run"], not: { anyOf: [{ required: ["script"] }, { required: ["args"] }] } },
];

/** Generates the schema from the one that plans are checked with. */
export function planJsonSchema(): JsonSchema {
  const schema = toJsonSchema(planSchema, {
    overrideSchema({ valibotSchema, jsonSchema }) {
      if (valibotSchema.type === "custom") return { type: "object" };
      return jsonSchema.properties?.script ? { ...jsonSchema, oneOf: SCRIPT_OR_RUN } : undefined;
    },
  });
  return { title: "A plan for freshmap orchestrate", ...schema };
}
