// Who may call a Python route.

import { baseNames, decoratorsOf, guardAt, methodOf, settled } from "../../../analysis/frameworks/guards.ts";
import { loadWhole } from "../../../analysis/tree-sitter/whole.ts";
import type { AccessRules, Chain, Codebase, Guard } from "../../../model/access.ts";
import { allOf, nameOf, spell } from "../../../model/flow.ts";
import { lowering } from "../lower/index.ts";
import { parsing } from "../syntax.ts";

/** Django's own views for signing in are marked `login_not_required`, as are all of REST framework's. */
const EXEMPT = /^(?:LoginView|PasswordReset\w*View|\w*APIView|\w*ViewSet|api_view|login_not_required)$/;

/** The actions that a viewset inherits from REST framework. */
const ACTIONS: Record<string, string> = { POST: "create", PUT: "update", PATCH: "partial_update", DELETE: "destroy" };
const NEEDS_LOGIN = /^PasswordChange(?:Done)?View$/;

/** A permission that is joined to others by `|` or `&` counts only as a part of the whole. */
function composed(codebase: Codebase, guard: Guard): Guard {
  const { use } = guard;
  const flow = (use ? codebase.around(use) : []).findLast(
    (each) => each.kind === "operation" && /^[|&]$/.test(each.operator),
  );
  return use && flow
    ? guardAt({ file: use.file, flow }, { name: spell(flow), line: allOf("name", flow)[0]?.line ?? 1 })
    : guard;
}

function django(codebase: Codebase): Chain {
  return ({ file, line = 1, handler, handlerName, classes }, guards) => {
    const decorators = decoratorsOf(handler, ...classes, methodOf(classes, "dispatch"));
    const marks = [...handlerName.split("."), ...baseNames(classes), ...guards.map(({ name }) => name)];
    const isExempt = [...marks, ...decorators.flatMap(({ flow }) => allOf("name", flow).map(nameOf))].some((name) =>
      EXEMPT.test(name),
    );
    const distinct = new Map(
      guards.map((each) => composed(codebase, each)).map((each) => [each.use?.flow ?? each, each]),
    );
    const all = [...distinct.values()].flatMap((guard): Guard | [] => {
      const name = guard.name.split(".").at(-1);
      if (name === "login_not_required" || (name === "LoginRequiredMiddleware" && !guard.defined && isExempt))
        return [];
      return guard;
    });
    const own = marks.find((name) => NEEDS_LOGIN.test(name));
    if (own && !isExempt)
      all.push({ name: own, file, line, ...settled("protected", "is one of Django's views that demand a login") });
    // `get_permissions` chooses in place of the lists, unless it hands the choice back.
    const at = all.findIndex(({ name }) => name.endsWith(".get_permissions"));
    const chooser = all[at];
    if (!chooser) return all;
    const isListed = ({ file, line, applied_at }: Guard): boolean =>
      !decoratorsOf(handler).some(
        ({ flow }) =>
          file === handler?.file &&
          !applied_at &&
          allOf("name", flow)[0]?.line === line &&
          !spell(flow).includes("permission_classes"),
      );
    const rest = all.slice(at + 1);
    return [
      ...all.slice(0, at),
      { ...chooser, otherwise: rest.filter(isListed) },
      ...rest.filter((each) => !isListed(each)),
    ];
  };
}

/** The rules. */
export function loadAccess(): AccessRules {
  return {
    loadLowering: () => loadWhole(parsing, lowering),
    guards: [
      [
        /\b(?:auto_error: false|optional: true)|\b(?:AllowAny|BasePermission|\w+Authentication|Authentication(?:Middleware)?|AccessMixin|jwt_optional)\b/,
        "public",
      ],
      [/Or(?:Anon)?ReadOnly\b/, "writes"],
      [
        /\b(?:IsAuthenticated\w*|IsAdminUser|Django(?:Model|Object)Permissions\w*|TokenHas\w*Scope|HasAPIKey)\b/,
        "protected",
      ],
      [
        /\b(?:\w*login|permissions?|staff_member|superuser|jwt|roles|auth|auth_token|otp)_(?:required|accepted)\b|^requires\(|\.admin_view\b/,
        "protected",
      ],
      [/\b(?:Login|Permissions?|Staffuser|Superuser|Group)Required(?:Mixin|Middleware)\b/, "protected"],
      [
        /\b(?:OAuth2\w*Bearer|HTTP(?:Bearer|Basic|Digest)|Http(?:Bearer|BasicAuth)|APIKey(?:Header|Cookie|Query)|django_auth\w*|\w*JWTAuth|SessionAuth)\b|\.current_user\(/,
        "protected",
      ],
    ],
    demands: /^verify_jwt_in_request\((?!.*optional: true)|\.jwt_required\(\)|\.handle_no_permission\(/,
    entries: ["has_permission", "dispatch", "process_view", "process_request", "__call__"],
    predicates: ["has_permission", "test_func"],
    runsDecorators: true,
    hasBuiltinNext: true,
    emptyIsFalse: true,
    testsUser: "user_passes_test",
    actionOf({ handler, method, url }) {
      const read = /<[^<>]*>[^a-z]*$/i.test(url) ? "retrieve" : "list";
      return handler ? undefined : (ACTIONS[method] ?? read);
    },
    injects: /^(?:Depends|Security)$/,
    inherited: { get_permissions: "permission_classes" },
    chains: { django },
  };
}
