// Who may call a Rails route.

import { callsIn, callsOn } from "../../../analysis/frameworks/guards.ts";
import { loadWhole } from "../../../analysis/tree-sitter/whole.ts";
import { memoized } from "../../../base/memoized.ts";
import type { AccessRules, Chain, Codebase, Guard, Placed } from "../../../model/access.ts";
import { allOf, type Flow, type Invocation, keyed, nameOf, textOf } from "../../../model/flow.ts";
import { underscore } from "../inflections.ts";
import { lowering } from "../lower.ts";
import { parsing } from "../syntax.ts";

const DEMANDS =
  /^(?:authenticate_\w+!|doorkeeper_authorize!|require_login|authenticate_or_request_with_http_\w+|http_basic_authenticate\w*)(?![\w!])|\.authenticate!|^request_http_\w+_authentication/;

/** The `if:` and `unless:` of a callback. A symbol names a method. */
function conditionsOf({ file, flow }: Placed<Invocation>, isSkip: boolean): NonNullable<Guard["conditions"]> {
  return ["if", "unless"].flatMap((key) => {
    const given = keyed(flow.args, key);
    return (given?.kind === "list" ? given.items : given ? [given] : []).map((each) => {
      const name = textOf(each);
      const test: Flow = each.kind === "literal" && name ? { kind: "name", name, line: each.line } : each;
      return { file, flow: test, negated: (key === "unless") !== isSkip };
    });
  });
}

function covers({ args }: Invocation, action: string): boolean {
  const [only, except] = ["only", "except"]
    .map((key) => keyed(args, key))
    .map((each) => each && allOf("literal", each).map(textOf));
  return only ? only.includes(action) : !except?.includes(action);
}

/** Adds what the map leaves to the source: the code of blocks, and the conditions of callbacks and of their skips. */
function rails(codebase: Codebase): Chain {
  const skipsOf = memoized((type: Placed) => callsIn(type, /^skip_\w+_(?:action|filter)$/));
  return ({ classes, handlerName }, guards) => {
    const action = handlerName.split(".").at(-1) ?? "";
    const skips = classes.flatMap((each) => skipsOf(each)).filter(({ flow }) => covers(flow, action));
    return guards.map((guard) => {
      const { file, line } = guard.applied_at ?? guard;
      const name = guard.name.split(".").at(-1);
      const declaration = callsOn({ file, flow: codebase.flowOf(file) }, line).find(({ flow }) =>
        /^(?:\w+_(?:action|filter|resource|with)|constraints)$/.test(nameOf(flow)),
      );
      const block = guard.defined ? undefined : declaration?.flow.args.find(({ kind }) => kind === "function");
      const skipped = skips.filter(({ flow }) => flow.args.some((each) => textOf(each) === name));
      return {
        ...guard,
        ...(block &&
          /^\(|^constraints$/.test(guard.name) && {
            code: { file, flow: block },
            isPredicate: guard.name === "constraints",
          }),
        conditions: [
          ...(declaration ? conditionsOf(declaration, false) : []),
          ...skipped.flatMap((each) => conditionsOf(each, true)),
        ],
      };
    });
  };
}

function controllerPath(name: string): string {
  return name
    .replace(/Controller$/, "")
    .split(/::|\./)
    .map(underscore)
    .join("/");
}

/** The rules. */
export function loadAccess(): AccessRules {
  return {
    loadLowering: () => loadWhole(parsing, lowering),
    guards: [
      [DEMANDS, "protected"],
      [/^authenticated?\b(?!_)/, "protected"],
      [
        /^(?:unauthenticated|verify_authenticity_token|require_no_authentication|verify_(?:authorized|policy_scoped)|set_\w+|configure_\w+)\b/,
        "public",
      ],
    ],
    demands: DEMANDS,
    entries: ["matches?", "before", "call"],
    predicates: ["matches?"],
    ofController: {
      "devise_controller?": (_, bases) => bases.some((base) => base.startsWith("Devise")),
      controller_name: (name) => controllerPath(name).split("/").at(-1) ?? "",
      controller_path: controllerPath,
    },
    returnsLast: true,
    callsBare: true,
    chains: { rails },
  };
}
