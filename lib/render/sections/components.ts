// Components: exported user interface components.
import { declarations } from "../declarations.ts";

/** The section. */
export const components = declarations({
  name: "components",
  title: "Components",
  legend: "Exported, as `Name:line`.",
  label: ({ name }) => name,
  noun: "component",
  share: 5,
  diffOrder: 80,
});
