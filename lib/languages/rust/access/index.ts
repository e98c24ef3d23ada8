// Who may call a Rust route. A handler's extractors run before it, and so are guards too.

import { decoratorsOf, guardAt } from "../../../analysis/frameworks/guards.ts";
import { loadWhole } from "../../../analysis/tree-sitter/whole.ts";
import type { AccessRules, Chain, Codebase } from "../../../model/access.ts";
import { nameOf, spell } from "../../../model/flow.ts";
import { lowering } from "../lower/index.ts";
import { parsing } from "../syntax.ts";

const EXTRACTS = ["from_request", "from_request_parts"];
const LIBRARY_EXTRACTOR =
  /^(?:\w+\.)*(?:BearerAuth|BasicAuth|AuthBearer|AuthBasic|Identity|TypedHeader<(?:\w+\.)*Authorization)\b/;
const GUARDING_ATTRIBUTE = /protect|permission|role|authori|login/;

function withExtractors(codebase: Codebase): Chain {
  return ({ handler }, guards) => {
    if (!handler) return guards;
    const types = handler.flow.parameters.flatMap(({ type }) => (type ? { file: handler.file, flow: type } : []));
    const extractors = types.filter(
      (use) => LIBRARY_EXTRACTOR.test(spell(use.flow)) || codebase.hasMember(use, EXTRACTS),
    );
    const attributes = decoratorsOf(handler).filter(({ flow }) => GUARDING_ATTRIBUTE.test(nameOf(flow)));
    return [
      ...guards,
      ...extractors.map((use) =>
        guardAt(use, { code: { ...use, flow: use.flow.kind === "call" ? use.flow.callee : use.flow } }),
      ),
      ...attributes.map((use) => guardAt(use)),
    ];
  };
}

/** The rules. */
export function loadAccess(): AccessRules {
  return {
    loadLowering: () => loadWhole(parsing, lowering),
    guards: [
      [LIBRARY_EXTRACTOR, "protected"],
      [
        /HttpAuthentication\.(?:bearer|basic)|(?:ValidateRequestHeader|RequireAuthorization)Layer\.(?:bearer|basic)/,
        "protected",
      ],
      [/^(?:\w+\.)*(?:login_required|permission_required|protect|has_(?:any_)?(?:roles?|permissions?))\b/, "protected"],
      [/IdentityMiddleware|SessionMiddleware|SessionManagerLayer|AuthManagerLayer|auth_layer/, "public"],
    ],
    demands: /^(?!.*\bOption<).*\bTypedHeader<(?:\w+\.)*Authorization/,
    entries: [...EXTRACTS, "new_transform", "layer", "call", "authorize"],
    extractors: EXTRACTS,
    returnsLast: true,
    returnsErrors: true,
    chains: { "actix-web": withExtractors, axum: withExtractors },
  };
}
