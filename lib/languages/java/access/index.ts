// Who may call a Java route.

import { loadWhole } from "../../../analysis/tree-sitter/whole.ts";
import type { AccessRules } from "../../../model/access.ts";
import { lowering } from "../lower.ts";
import { parsing } from "../syntax.ts";
import { jaxRs } from "./jax-rs.ts";
import { spring } from "./spring.ts";

/** The rules. */
export function loadAccess(): AccessRules {
  return {
    loadLowering: () => loadWhole(parsing, lowering),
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
