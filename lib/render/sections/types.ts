// Types: exported interfaces, aliases, enums and classes.
import { declarations } from "../declarations.ts";

/** The section. */
export const types = declarations({
  name: "types",
  title: "Types",
  legend: "Exported, as `kind Name:line`.",
  label: ({ kind, name }) => `${kind} ${name}`,
  noun: "type",
  share: 4,
  diffOrder: 70,
});
