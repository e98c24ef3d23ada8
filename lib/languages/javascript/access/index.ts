// Who may call a JavaScript route.
import { callsIn, callsOf, guardAt, settled } from "../../../analysis/frameworks/guards.ts";
import { memoized } from "../../../base/memoized.ts";
import type { AccessRules, Chain, Codebase, Guard, Placed } from "../../../model/access.ts";
import { allOf, headOf, keyed, spell, textOf } from "../../../model/flow.ts";
import type { KnownFrameworks } from "../../../model/modules.ts";

const MIDDLEWARE = /(?:^|\/)(?:middleware|proxy)\.[jt]s$/;
const HOOK = /^(?:resolve|derive|beforeHandle)$/;
const PASSPORT = String.raw`(?:\.authenticate|\bAuthGuard)\(\[?`;
const SIGN_IN_STRATEGY =
  "local|anonymous|session|login|signup|register|google|github|gitlab|facebook|twitter|discord|microsoft|apple|linkedin|slack|saml|oidc|openid|oauth|auth0|ldap|magic";

/** An option of an Elysia route, or of a `guard` around it, runs the hooks of the macro with its name. */
function elysia(codebase: Codebase): Chain {
  const macros = callsOf(codebase, "macro");
  return ({ file, line = 0, declaration }, guards) => {
    const groups = callsIn({ file, flow: codebase.flowOf(file) }, /^guard$/).filter(
      ({ flow }) =>
        (headOf(flow)?.line ?? 0) <= line &&
        (!flow.args[1] || allOf("get", flow.args[1]).some((each) => each.line === line)),
    );
    const given = [...groups.flatMap(({ flow }) => flow.args[0] ?? []), ...(declaration?.flow.args ?? [])];
    const pairs = given.flatMap((each) => (each.kind === "list" ? each.items : []));
    const asked = pairs.flatMap((pair) => {
      if (pair.kind !== "pair" || pair.key?.kind !== "literal" || textOf(pair.value) === "false") return [];
      const [name, { line }] = [String(pair.key.value), pair.key];
      const hooks = macros.flatMap(({ file, flow: { args } }) => {
        const macro = textOf(args[0]) === name ? args[1] : keyed(args, name);
        const named = macro ? allOf("pair", macro).filter(({ key }) => HOOK.test(textOf(key) ?? "")) : [];
        return named.map(({ value }) => ({ file, flow: value }));
      });
      const use = { file, flow: { kind: "name" as const, name, line } };
      if (hooks.length > 0) return hooks.map((code) => guardAt(use, { code, arguments: [spell(pair.value)] }));
      return /auth|sign(?:ed)?in|role|permission|admin/i.test(name)
        ? guardAt(use, settled("unknown", "is an option that a plug-in may act on"))
        : [];
    });
    return [...guards, ...asked];
  };
}

/** Auth.js's middleware asks its `authorized` callback. With none, that of `next-auth/middleware` demands a token. */
function next(codebase: Codebase): Chain {
  const callbackIn = (file: string): Placed[] =>
    allOf("pair", codebase.flowOf(file)).flatMap(({ key, value }) =>
      textOf(key) === "authorized" && value.kind === "function" ? { file, flow: value } : [],
    );
  const added = memoized((file: string): Guard[] => {
    const text = codebase.read(file);
    const isOld = /["']next-auth\/middleware["']/.test(text);
    const isBare = /\bauth as (?:middleware|proxy|default)\b|export default (?:NextAuth\(.*\)\.)?auth;?$/m.test(text);
    const settings = isBare ? codebase.paths.filter((path) => /\bauth(?:[./]config|\/index)?\.[jt]s$/.test(path)) : [];
    const [code] = [...(isOld ? [file] : []), ...settings].flatMap(callbackIn);
    if (code)
      return [
        {
          name: "authorized",
          file: code.file,
          line: code.flow.kind === "function" ? code.flow.line : 1,
          code,
          isPredicate: true,
        },
      ];
    return isOld ? [{ name: "withAuth", file, line: 1, ...settled("protected", "demands a token") }] : [];
  });
  return ({ path }, guards) =>
    guards.flatMap((guard, at) => {
      const { file } = guard.applied_at ?? guard;
      const own = at === 0 && MIDDLEWARE.test(file) ? added(file) : [];
      const isReplaced = own.length > 0 && (!guard.defined || guard.file !== file);
      return [...(path.startsWith("/api/auth/") ? [] : own), ...(isReplaced ? [] : [guard])];
    });
}

/** The rules. */
export function loadAccess(): AccessRules {
  return {
    async loadLowering() {
      const [{ parseSource }, { lowerWhole }] = await Promise.all([
        import("../parse.ts"),
        import("../lower/statement.ts"),
      ]);
      return (text, path) => {
        const script = /\.[cm]?[jt]sx?$/.test(path) ? parseSource(text, path, {} as KnownFrameworks) : undefined;
        return script && "items" in script ? lowerWhole(script) : [];
      };
    },
    guards: [
      [/\b(?:credentialsRequired|authRequired): false|\bpassthrough: true/, "public"],
      [/^(?:morgan|rateLimit|slowDown|expressWinston\.\w+)\(/, "public"],
      [/\.unless\(|\bauthorized: |\b(?:publicRoutes|skip):/, "unknown"],
      [
        new RegExp(`${PASSPORT}[^)]*"anonymous"|${PASSPORT}"(?:${SIGN_IN_STRATEGY})(?![\\w-]*(?:jwt|key|bearer))`),
        "public",
      ],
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
    relativePaths: true,
    positional: ["req", "res"],
    decider: "handleRequest",
    metadata: { sets: /^SetMetadata$/, gets: /reflector\.get(?:All\w*)?$|^Reflect\.getMetadata$/i },
    chains: { elysia, next },
  };
}
