// Who may call an ASP.NET route.
import { flowReader } from "../../../analysis/tree-sitter/flow.ts";
import type { AccessRules } from "../../../model/access.ts";
import { aspnet } from "./aspnet.ts";
import { flowRules } from "./flow.ts";

/** The rules. */
export async function loadAccess(): Promise<AccessRules> {
  return {
    flowOf: await flowReader("c-sharp", flowRules),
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
