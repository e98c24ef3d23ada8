// Java's rules for the evaluator, which has only constants to work out.
import { namespaceSemantics } from "../../analysis/index.ts";
import { naming } from "./names.ts";

/** The rules. */
export const semantics = namespaceSemantics(naming);
