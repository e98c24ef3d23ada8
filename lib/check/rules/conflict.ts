// Lines that both sides of `--with` have changed. The merge finds them, so the rule only names them.
import type { Rule } from "../finding.ts";

/** The rule. */
export const conflict: Rule = {
  name: "conflict",
  severity: "error",
  description: "Lines that both sides changed.",
};
