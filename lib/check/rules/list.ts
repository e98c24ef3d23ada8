// The rules of `check`.
import type { Rule } from "../finding.ts";
import { conflict } from "./conflict.ts";
import { missingSymbol } from "./missing-symbol.ts";
import { protectedPath } from "./protected-path.ts";
import { syntax } from "./syntax.ts";
import { undocumentedEnv } from "./undocumented-env.ts";
import { wrongArguments } from "./wrong-arguments.ts";

/** Every rule. */
export const RULES: readonly Rule[] = [missingSymbol, wrongArguments, syntax, conflict, undocumentedEnv, protectedPath];
