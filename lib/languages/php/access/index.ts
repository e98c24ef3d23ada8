// Who may call a PHP route.

import { loadWhole } from "../../../analysis/tree-sitter/whole.ts";
import type { AccessRules } from "../../../model/access.ts";
import { lowering } from "../lower/index.ts";
import { parsing } from "../syntax.ts";
import { laravel } from "./laravel.ts";
import { symfony } from "./symfony.ts";

/** The rules. */
export function loadAccess(): AccessRules {
  return {
    loadLowering: () => loadWhole(parsing, lowering),
    guards: [
      [
        /^(?:super )?(?:auth\.session|AuthenticateSession|guest|RedirectIfAuthenticated|EnsureFrontendRequestsAreStateful|CreateFreshApiToken|\w*Csrf\w*)\b/,
        "public",
      ],
      [/^(?:signed|ValidateSignature)\b/, "unknown"],
      [
        /^(?:super )?(?:auth(?:\.basic)?|Authenticate(?:WithBasicAuth)?|verified|EnsureEmailIsVerified|password\.confirm|RequirePassword|jwt\.auth)(?![\w.])/,
        "protected",
      ],
      [
        /^(?:role|permission|role_or_permission|abilit(?:y|ies)|scopes?|client|(?:Role|Permission|RoleOrPermission)Middleware|Check(?:ForAny)?(?:Abilit\w+|Scopes?|ClientCredentials))\b/,
        "protected",
      ],
      [/(?:IsGranted|Security)\(.*(?:PUBLIC_ACCESS|ANONYMOUS)/, "public"],
      [/^IsGranted\((?:attribute: )?(?:"|\w+\.)(?:view|show|read|list)\b/i, "unknown"],
      [/^(?:IsGranted|Security)\(/, "protected"],
    ],
    demands:
      /^(?:auth\(.*\)|Auth(?:\.guard\(.*\))?)\.(?:authenticate|userOrFail)\(|^JWTAuth\.parseToken\(|\.denyAccessUnlessGranted\("(?:ROLE_|IS_AUTHENTICATED(?!_ANON))/,
    entries: ["handle", "authorize", "__invoke"],
    predicates: ["authorize"],
    emptyIsFalse: true,
    ownRequests: true,
    chains: { laravel, symfony },
  };
}
