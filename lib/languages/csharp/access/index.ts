// Who may call an ASP.NET route.

import { loadWhole } from "../../../analysis/tree-sitter/whole.ts";
import type { AccessRules } from "../../../model/access.ts";
import { lowering } from "../lower/index.ts";
import { parsing } from "../syntax.ts";
import { aspnet } from "./aspnet.ts";

/** The rules. */
export function loadAccess(): AccessRules {
  return {
    loadLowering: () => loadWhole(parsing, lowering),
    guards: [
      [/Anti[fF]orgery|^(?:RequireHttps|I?(?:Async)?AuthorizationFilter|IAuthorizationRequirement\w*)\b/, "public"],
      [/(?:^|\.)(?:(?:Abp)?Authorize(?:Attribute|Filter)?|RequireAuthorization)\b/, "protected"],
    ],
    entries: [
      "OnAuthorizationAsync",
      "OnAuthorization",
      "OnResourceExecutionAsync",
      "OnResourceExecuting",
      "OnActionExecutionAsync",
      "OnActionExecuting",
      "InvokeAsync",
      "Invoke",
    ],
    metadata: { sets: /^$/, gets: /\.(?:GetMetadata|OfType|GetCustomAttributes?)$/ },
    chains: { aspnet },
  };
}
