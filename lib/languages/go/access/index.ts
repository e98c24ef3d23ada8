// Who may call a Go route.

import { loadWhole } from "../../../analysis/tree-sitter/whole.ts";
import type { AccessRules } from "../../../model/access.ts";
import { lowering } from "../lower/index.ts";
import { parsing } from "../syntax.ts";

/** The rules. */
export function loadAccess(): AccessRules {
  return {
    loadLowering: () => loadWhole(parsing, lowering),
    guards: [
      [/(?:jwt|auth).*\b(?:Skipper|Filter|Next|ContinueOnIgnoredError|WithCredentialsOptional)\b/i, "unknown"],
      [/\bjwtauth\.Verif/, "public"],
      [
        /\.(?:Basic|Key)Auth\w*\(|\.JWT\w*\(|\b(?:echojwt|jwtware|basicauth|keyauth)\.|\bjwtauth\.Authenticator|\.CheckJWT\b|\.MiddlewareFunc\(\)/,
        "protected",
      ],
    ],
    skippers: ["Skipper", "Filter", "Next"],
    entries: ["ServeHTTP"],
    aborts: { gin: /^Abort/ },
    returnsErrors: true,
  };
}
