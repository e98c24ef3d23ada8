// The rules of `check`.
import type { Rule } from "../finding.ts";
import { conflict } from "./conflict.ts";
import { guardChanged } from "./guard-changed.ts";
import { missingFile } from "./missing-file.ts";
import { missingMember } from "./missing-member.ts";
import { missingRoute } from "./missing-route.ts";
import { missingSymbol } from "./missing-symbol.ts";
import { protectedPath } from "./protected-path.ts";
import { routeOpened } from "./route-opened.ts";
import { routeRemoved } from "./route-removed.ts";
import { syntax } from "./syntax.ts";
import { undocumentedEnv } from "./undocumented-env.ts";
import { unused } from "./unused.ts";
import { wrongArguments } from "./wrong-arguments.ts";

/** Every rule. Where two find something missing on one line, the earlier one reports it. */
export const RULES: readonly Rule[] = [
  missingSymbol,
  wrongArguments,
  missingMember,
  missingRoute,
  missingFile,
  syntax,
  conflict,
  routeOpened,
  guardChanged,
  routeRemoved,
  undocumentedEnv,
  unused,
  protectedPath,
];
