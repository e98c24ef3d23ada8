// What runs before an ASP.NET endpoint besides its own guards: middleware, conventions, global filters, the fallback
// policy. https://learn.microsoft.com/aspnet/core/security/authorization/simple
import {
  baseNames,
  callsIn,
  callsOf,
  chainedAfter,
  classesNamed,
  decoratorsOf,
  type FoundCall,
  guardAt,
  isConditional,
  methodOf,
  settled,
} from "../../../analysis/frameworks/guards.ts";
import { dirOf, isWithin } from "../../../base/files/paths.ts";
import { memoized } from "../../../base/memoized.ts";
import type { Chain, Codebase, Guard, Placed } from "../../../model/access.ts";
import { allOf, type Flow, nameOf, OPAQUE, spell } from "../../../model/flow.ts";
import { AUTHORIZES, FILTERS } from "../frameworks/aspnet/guards.ts";

const DEMANDS_USER = /Require(?:AuthenticatedUser|Role|Claim|UserName)|IsInRole|HasClaim/;
const MAX_GROUPS = 12;

/** The class that a call is given, as a type argument, by `typeof` or by `new`. */
function classGiven({ file, flow }: Placed): Placed | undefined {
  const [given] = flow.kind === "call" ? [...(flow.typeArguments ?? []), ...flow.args] : [];
  return given && { file, flow: given.kind === "call" ? given.callee : given };
}

/** The calls that are made on the groups around an endpoint: in a chain, or on a variable that holds one. */
function callsOnGroups(codebase: Codebase, { file, flow }: Placed, depth = 0): Flow[] {
  const outer = (each: Flow): Flow[] =>
    depth < MAX_GROUPS ? callsOnGroups(codebase, { file, flow: each }, depth + 1) : [];
  if (flow.kind === "call") return flow.callee.kind === "get" ? [flow, ...outer(flow.callee.of)] : [];
  const later = callsIn({ file, flow: codebase.flowOf(file) }, /^AllowAnonymous$/).map((each) => each.flow);
  return [
    ...later.filter(({ callee }) => callee.kind === "get" && spell(callee.of) === spell(flow)),
    ...codebase.resolve({ file, flow }).flatMap((each) => outer(each.flow)),
  ];
}

/** The chain of a route. */
export function aspnet(codebase: Codebase): Chain {
  const projects = codebase.paths.filter((path) => path.endsWith(".csproj")).sort((a, b) => b.length - a.length);
  const projectOf = memoized((file: string) => projects.find((each) => isWithin(dirOf(each), file)) ?? "");
  const hosts = new Set(
    callsOf(codebase, "CreateBuilder", "CreateDefaultBuilder", "CreateSlimBuilder", "UseStartup").map(({ file }) =>
      projectOf(file),
    ),
  );
  /** Code in another application does not bear on a route. With one application, all its libraries do. */
  const bearsOn = (file: string) => (each: { file: string }) =>
    projectOf(each.file) === projectOf(file) || hosts.size <= 1;
  const unsure = (call: FoundCall): Partial<Guard> =>
    isConditional(call) || call.around.some((each) => /When$|^Map$/.test(nameOf(each)))
      ? { conditions: [{ file: call.file, flow: OPAQUE }] }
      : {};

  const middleware = callsOf(codebase, "UseMiddleware").flatMap((call) => {
    const code = classGiven(call);
    return code && classesNamed(codebase, code).length > 0
      ? guardAt(call, { name: nameOf(code.flow), code, arguments: [], ...unsure(call) })
      : [];
  });
  const conventions = callsOf(codebase, "MapControllers", "MapControllerRoute", "MapDefaultControllerRoute").flatMap(
    (call) =>
      chainedAfter(call).flatMap((flow) =>
        nameOf(flow) === "RequireAuthorization"
          ? guardAt({ file: call.file, flow }, { ...settled("protected", "covers every controller"), ...unsure(call) })
          : [],
      ),
  );
  const filters = codebase
    .filesUsing("Filters")
    .flatMap((file) => callsIn({ file, flow: codebase.flowOf(file) }, /^Add(?:Service)?$/))
    .flatMap((call) => {
      const code = /\bFilters\.Add/.test(spell(call.flow.callee)) ? classGiven(call) : undefined;
      return code ? guardAt(call, { name: nameOf(code.flow), code, arguments: [], ...unsure(call) }) : [];
    });
  const fallbacks = [
    ...callsOf(codebase, "SetFallbackPolicy"),
    ...codebase
      .filesUsing("FallbackPolicy")
      .flatMap((file) =>
        allOf("set", codebase.flowOf(file)).flatMap(({ target, value }) =>
          nameOf(target) === "FallbackPolicy" && value.kind !== "literal" ? { file, flow: target } : [],
        ),
      ),
  ].map((use) =>
    guardAt(use, {
      name: "FallbackPolicy",
      arguments: [],
      ...settled("protected", "covers every endpoint that states no rule of its own"),
    }),
  );

  // A policy refuses an anonymous caller only if one of its requirements does.
  const lenient = callsOf(codebase, "AddPolicy").flatMap(({ flow }) => {
    const names = allOf("call", flow).map(nameOf).join(" ");
    const [name] = flow.args;
    return name && /RequireAssertion|Anonymous|Guest/.test(names) && !DEMANDS_USER.test(names) ? spell(name) : [];
  });
  const ofPolicy = ({ use }: Guard): Partial<Guard> =>
    use && lenient.some((name) => spell(use.flow).includes(`${name})`))
      ? settled("unknown", "has a policy that may let an anonymous caller in")
      : settled("protected", "is known to turn an anonymous caller away");

  const isAuthorization = ({ name, use, code }: Guard): boolean => {
    const named = code ?? use;
    return (
      AUTHORIZES.test(name) ||
      name === "FallbackPolicy" ||
      (named !== undefined && baseNames(classesNamed(codebase, named)).some((base) => AUTHORIZES.test(base)))
    );
  };

  return ({ file, declaration, handler, classes }, guards) => {
    const mapping = nameOf(declaration?.flow).startsWith("Map") ? declaration : undefined;
    const attributes = decoratorsOf(handler, ...(mapping && handler ? [] : classes));
    const isListed = (flow: Flow): boolean => guards.some(({ use }) => use?.flow === flow);
    const isGuard = (use: Placed): boolean =>
      [nameOf(use.flow), ...baseNames(classesNamed(codebase, use))].some(
        (name) => AUTHORIZES.test(name) || FILTERS.test(name),
      );
    const own = [
      ...guards,
      ...(mapping ? attributes.filter((use) => isGuard(use) && !isListed(use.flow)).map((use) => guardAt(use)) : []),
    ].map((guard) => {
      const code = guard.use && /^(?:Service|Type)Filter/.test(guard.name) ? classGiven(guard.use) : undefined;
      return code ? { ...guard, code } : isAuthorization(guard) ? { ...guard, ...ofPolicy(guard) } : guard;
    });
    const override = mapping
      ? undefined
      : ["OnActionExecutionAsync", "OnActionExecuting"].map((name) => methodOf(classes, name)).find(Boolean);
    const all = [
      ...middleware.filter(bearsOn(file)),
      ...(mapping ? [] : [...conventions, ...filters].filter(bearsOn(file))),
      ...own,
      ...(override
        ? [{ name: override.flow.name ?? "", file: override.file, line: override.flow.line, code: override }]
        : []),
    ];
    const marks = [
      ...attributes.map(({ flow }) => flow),
      ...(mapping ? [...chainedAfter(mapping), ...callsOnGroups(codebase, mapping)] : []),
    ];
    if (marks.some((each) => /^AllowAnonymous/.test(nameOf(each))))
      return all.filter((guard) => !isAuthorization(guard));
    const [fallback] = all.some(isAuthorization) ? [] : fallbacks.filter(bearsOn(file));
    return fallback ? [fallback, ...all] : all;
  };
}
