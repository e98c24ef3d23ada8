// Who may call a Java route.
import { flowReader } from "../../../analysis/tree-sitter/flow.ts";
import type { AccessRules } from "../../../model/access.ts";
import { flowRules } from "./flow.ts";
import { jaxRs } from "./jax-rs.ts";
import { spring } from "./spring.ts";

/** The rules. */
export async function loadAccess(): Promise<AccessRules> {
  return {
    flowOf: await flowReader("java", flowRules),
    guards: [
      [/^(?:RequiresGuest|PostAuthorize)\b|^\w+\(.*(?:permitAll|isAnonymous|ANONYMOUS)/, "public"],
      [/^PreAuthorize\(.*(?:\bhas(?:Any)?(?:Role|Authority|Permi\b)|Authenticated\(|denyAll)/, "protected"],
      [
        /^(?:Secured|RolesAllowed|DenyAll|Authenticated|PermissionsAllowed|Requires(?:Authentication|User|Roles|Permissions)|SaCheck(?:Login|Role|Permission))\b/,
        "protected",
      ],
    ],
    demands: /^StpUtil\.check(?:Login|Role|Permission)|getSubject\(\)\.check(?:Role|Permission)/,
    entries: ["preHandle", "doFilterInternal", "doFilter", "filter"],
    runsDecorators: true,
    predicates: ["preHandle"],
    metadata: { sets: /^$/, gets: /\.(?:get|has|find)(?:Method|Declared|Merged)?Annotation$|\.isAnnotationPresent$/ },
    chains: { spring, "jax-rs": jaxRs },
  };
}
