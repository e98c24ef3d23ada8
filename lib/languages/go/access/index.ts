// Who may call a Go route.
import { flowReader } from "../../../analysis/tree-sitter/flow.ts";
import type { AccessRules } from "../../../model/access.ts";
import { flowRules } from "./flow.ts";

/** The rules. */
export async function loadAccess(): Promise<AccessRules> {
  return {
    flowOf: await flowReader("go", flowRules),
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
