// Who may call a JavaScript route.
import { callsIn, guardAt, settled } from "../../../analysis/frameworks/guards.ts";
import type { AccessRules, Chain, Codebase } from "../../../model/access.ts";
import { headOf, textOf } from "../../../model/flow.ts";
import type { KnownFrameworks } from "../../../model/modules.ts";
import { parseSource } from "../syntax.ts";
import { scriptFlow } from "./flow.ts";

const PASSPORT = String.raw`(?:\.authenticate|\bAuthGuard)\(\[?`;
const SIGN_IN_STRATEGY =
  "local|anonymous|session|login|signup|register|google|github|gitlab|facebook|twitter|discord|microsoft|apple|linkedin|slack|saml|oidc|openid|oauth|auth0|ldap|magic";

/** Elysia's macros and Fastify's `config` let a route ask for a check by an option, which a plug-in then acts on. */
function withOptions(codebase: Codebase): Chain {
  return ({ file, line }, guards) => {
    const calls = callsIn({ file, flow: codebase.flowOf(file) }, /^(?:get|post|put|patch|delete|all|route|guard)$/);
    const own = calls.filter(({ flow }) => headOf(flow)?.line === line || headOf(flow)?.name === "guard");
    const options = own.flatMap(({ flow }) => flow.args.flatMap((each) => (each.kind === "list" ? each.items : [])));
    const asked = options.flatMap((each) => {
      const name = each.kind === "pair" && textOf(each.value) !== "false" ? textOf(each.key) : undefined;
      if (!name || !/auth|signin|signedin|role|permission|admin/i.test(name)) return [];
      return guardAt(
        { file, flow: { kind: "name", name, line: line ?? 1 } },
        settled("unknown", "is an option that a plug-in may act on"),
      );
    });
    return [...guards, ...asked];
  };
}

/** The rules. */
export function loadAccess(): AccessRules {
  return {
    flowOf(text, path) {
      const script = /\.[cm]?[jt]sx?$/.test(path) ? parseSource(text, path, {} as KnownFrameworks) : undefined;
      return script && "items" in script ? scriptFlow(script) : undefined;
    },
    guards: [
      [/\b(?:credentialsRequired|authRequired): false|\bpassthrough: true/, "public"],
      [/\.unless\(|\bauthorized: |\b(?:publicRoutes|skip):/, "unknown"],
      [new RegExp(`${PASSPORT}[^)]*"anonymous"|${PASSPORT}"(?:${SIGN_IN_STRATEGY})`), "public"],
      [
        new RegExp(
          `${PASSPORT}(?:"[\\w-]*(?:jwt|bearer|basic|digest|token|key)|[\\w.]*(?:JWT|Jwt|jwt))|^(?:super )?AuthGuard\\(\\)`,
        ),
        "protected",
      ],
      [
        /^(?:\w+\.)?(?:express_?jwt|koaJwt|jwt|jwk|bearerAuth|basicAuth|requiresAuth|requireAuth|ensureLoggedIn|requiredScopes)\(/i,
        "protected",
      ],
      [
        /^(?:withApiAuthRequired|withPageAuthRequired|withMiddlewareAuthRequired|ClerkExpressRequireAuth|verifySession\(\)|Security\b)|\.protect\(|\.(?:basicAuth|verifyBearerAuth)\b|^auth\(\{.*audience/,
        "protected",
      ],
      [
        /^passport\.(?:initialize|session)|^(?:clerkMiddleware|clerkPlugin|ClerkExpressWithAuth)\(\)|ThrottlerGuard|^(?:toNodeHandler|ExpressAuth|authHandler|initAuthConfig)\b/,
        "public",
      ],
    ],
    demands:
      /\.jwtVerify\(|^(?:\w+\.)?auth(?:\(\))?\.protect\(|^requireUserSession\(|\.isAuthenticated\(.*failureRedirect/,
    entries: ["canActivate", "use", "intercept"],
    predicates: ["canActivate"],
    decider: "handleRequest",
    metadata: { sets: /^SetMetadata$/, gets: /reflector\.get(?:All\w*)?$|^Reflect\.getMetadata$/i },
    chains: { elysia: withOptions, fastify: withOptions },
  };
}
