// What runs before a Spring controller: servlet filters, Spring Security, interceptors, and aspects on annotations.
import {
  anyMatches,
  baseNames,
  callsIn,
  callsOf,
  chainedAfter,
  classesNamed,
  decoratorsOf,
  type FoundCall,
  guardAt,
  isConditional,
  matchesGlob,
  methodOf,
  settled,
} from "../../../analysis/frameworks/guards.ts";
import { memoized } from "../../../base/memoized.ts";
import type { Chain, Codebase, Guard, Placed } from "../../../model/access.ts";
import { allOf, type Flow, type FlowFunction, type Invocation, nameOf, OPAQUE, textOf } from "../../../model/flow.ts";
import { moduleOf } from "../frameworks/settings.ts";
import { chainGuard, covers, filterChainsOf, type Request } from "./filter-chains.ts";
import { classesUsing, isMarked, scopeOf, withoutOverridden } from "./modules.ts";

const FILTERS = ["OncePerRequestFilter", "GenericFilterBean", "Filter", "HttpFilter", "WebFilter"];
const OPENS = /Anonymous|PermitAll|Public|NoAuth|Ignore\w*(?:Auth|Security)|(?:Auth|Security)Ignore/;
/** A setting whose key says that it lists exceptions, with the lines that are nested under it. */
const OPEN_PATHS = /^( *)[\w.-]*(?:ignor|white|permit|exclu|public|anon|allow)[^\n]*(?:\n\1[ -][^\n]*)*/gim;
const HARMLESS_INTERCEPTOR = /Locale|Theme|WebContent|InView|Exposing|Log(?!in|on)|Trac|Metric|Observation|Cors|Limit/i;
const STARTER = /spring-boot-starter-(?:security|oauth2-resource-server|oauth2-client)/;

/** The advice of each annotation, by the annotation's name. */
function adviceOf(codebase: Codebase): Map<string, Placed<FlowFunction>[]> {
  const pairs = classesUsing(codebase, "Aspect").flatMap(({ file, flow: aspect }) => {
    const methods = aspect.members.filter((each) => each.kind === "function");
    const pointcutOf = ({ decorators }: FlowFunction, kinds: RegExp): string =>
      decorators.flatMap((each) => (kinds.test(nameOf(each)) ? allOf("literal", each).map(textOf) : [])).join("");
    return methods.flatMap((flow) => {
      const own = pointcutOf(flow, /^(?:Before|Around)$/);
      const named = methods
        .filter(({ name }) => own.includes(`${name}(`))
        .map((each) => pointcutOf(each, /^Pointcut$/));
      return [...[own, ...named].join(" ").matchAll(/@(?:annotation|within)\(\s*(?:\w+\.)*(\w+)/g)].map(
        ([, name = ""]) => {
          const parameter = flow.parameters.find(({ target }) => nameOf(target) === name);
          return { annotation: parameter ? nameOf(parameter.type) : name, file, flow };
        },
      );
    });
  });
  return Map.groupBy(pairs, ({ annotation }) => annotation);
}

/** What an argument is an instance of: a `new`, a variable's type, or what a method of the class returns. */
function classOf(codebase: Codebase, { file }: Placed, given: Flow): Placed {
  const declared = allOf("set", codebase.flowOf(file)).find(
    ({ target, type }) => type && nameOf(target) === nameOf(given),
  );
  const parameter = allOf("function", codebase.flowOf(file))
    .flatMap(({ parameters }) => parameters)
    .find(({ target }) => nameOf(target) === nameOf(given));
  const [maker] = given.kind === "call" ? codebase.resolve({ file, flow: given }) : [];
  const made = maker?.flow.kind === "function" ? allOf("return", maker.flow)[0]?.value : undefined;
  const flow = (given.kind === "call" ? made : (declared?.type ?? parameter?.type)) ?? given;
  return { file: made && maker ? maker.file : file, flow: flow.kind === "call" ? flow.callee : flow };
}

function interceptorGuard(codebase: Codebase, added: FoundCall, request: Request): Guard[] {
  const having = (name: string): (boolean | undefined)[] =>
    chainedAfter(added)
      .filter((each) => nameOf(each) === name)
      .map((flow: Invocation) => covers(codebase, { file: added.file, flow }, request, name.startsWith("exclude")));
  const [included, excluded] = [having("addPathPatterns"), having("excludePathPatterns")];
  const [given] = added.flow.args;
  if (!given || excluded.includes(true) || (included.length > 0 && included.every((each) => each === false))) return [];
  const code = classOf(codebase, added, given);
  // A registration that is kept in a variable may be given more patterns.
  const isUnsure =
    excluded.includes(undefined) ||
    (included.length > 0 && !included.includes(true)) ||
    isConditional(added) ||
    added.around.some(({ kind }) => kind === "set");
  const isUnread = codebase.resolve(code).length === 0 && !HARMLESS_INTERCEPTOR.test(nameOf(code.flow));
  return [
    guardAt(added, {
      name: nameOf(code.flow),
      code,
      arguments: [],
      ...(isUnread && settled("unknown", "may check the caller, and its code was not read")),
      ...(isUnsure && { conditions: [{ file: added.file, flow: OPAQUE }] }),
    }),
  ];
}

/** A servlet filter, with the patterns of its paths. With none it runs for all. */
type Filter = Placed & { patterns: (string | undefined)[] };

/** The filters that are components, have `@WebFilter`, or are given to a `FilterRegistrationBean`. */
function filtersOf(codebase: Codebase): Filter[] {
  const makers = callsOf(codebase, "FilterRegistrationBean").flatMap(({ file, around }) => {
    const flow = around.findLast(({ kind }) => kind === "function");
    return flow ? { file, flow } : [];
  });
  const beans = makers.flatMap((code) => {
    const given = (names: RegExp): Flow[] => callsIn(code, names).flatMap(({ flow }) => flow.args);
    const [filter] = given(/^(?:setFilter|FilterRegistrationBean)$/);
    const patterns = given(/^(?:add|set)UrlPatterns$/).flatMap((flow) => codebase.textsIn({ file: code.file, flow }));
    const isOn = !given(/^setEnabled$/)
      .map(textOf)
      .includes("false");
    return filter ? { ...classOf(codebase, code, filter), patterns, isOn } : [];
  });
  const isScanned = codebase.filesUsing("ServletComponentScan").length > 0;
  const marked = classesUsing(codebase, ...FILTERS).flatMap((filter) => {
    const mark = decoratorsOf(filter).find(({ flow }) => isScanned && nameOf(flow) === "WebFilter");
    const patterns = mark ? codebase.textsIn(mark).filter((each) => /^[/*]/.test(each ?? "")) : [];
    const isFound = mark || isMarked(filter, /^(?:Component|Service)$/);
    const isOwn = baseNames([filter]).some((name) => FILTERS.includes(name));
    // A registration takes the place of the one that a component gets.
    return isFound && isOwn && !beans.some(({ flow }) => nameOf(flow) === filter.flow.name)
      ? { ...filter, patterns }
      : [];
  });
  return [...marked, ...beans.filter(({ isOn }) => isOn)];
}

function filterGuard(codebase: Codebase, { patterns, file, flow }: Filter, path: string): Guard[] {
  const globOf = (pattern: string): string => pattern.replace(/\/\*$/, "/**").replace(/^\*/, "/**/*");
  const matches = patterns.length === 0 || anyMatches(patterns, (each) => matchesGlob(globOf(each), path));
  if (matches === false) return [];
  const code = { file, flow };
  const classes = flow.kind === "class" ? codebase.lineage({ file, flow }) : classesNamed(codebase, code);
  const skips = methodOf(classes, "shouldNotFilter");
  const conditions = [...(skips ? [{ ...skips, negated: true }] : []), ...(matches ? [] : [{ file, flow: OPAQUE }])];
  const named = flow.kind === "class" ? { name: flow.name, line: flow.line, file } : guardAt(code, { arguments: [] });
  return [{ ...named, code, conditions }];
}

/** The chain of a route. */
export function spring(codebase: Codebase): Chain {
  const inScope = scopeOf(codebase);
  const [chains, advice] = [filterChainsOf(codebase), adviceOf(codebase)];
  const ignored = callsOf(codebase, "ignoring").flatMap((call) =>
    chainedAfter(call).map((flow) => ({ file: call.file, flow })),
  );
  const interceptors = callsOf(codebase, "addInterceptor").filter(({ flow }) =>
    /registry/i.test(nameOf(flow.callee.kind === "get" ? flow.callee.of : flow)),
  );
  const filters = filtersOf(codebase);
  const unread = callsOf(codebase, "setFilterChainDefinitionMap", "addPathDefinition");
  const enabled = codebase.filesUsing(
    "EnableMethodSecurity",
    "EnableGlobalMethodSecurity",
    "EnableReactiveMethodSecurity",
  );
  const filesOf = (module: string, names: RegExp): string[] =>
    codebase.paths.filter((path) => names.test(path) && path.startsWith(module) && !path.includes("src/test/"));
  const contextPaths = memoized((module: string) =>
    filesOf(module, /\/application[\w-]*\.(?:properties|ya?ml)$/).flatMap(
      (path) => /(?:context|base)-path\s*[:=]\s*["']?(?:\$\{[^:}]*:)?(\/[\w/.-]+)/.exec(codebase.read(path))?.[1] ?? [],
    ),
  );
  // Open paths are often listed in the settings, or gathered from an annotation on the handlers.
  const openPaths = memoized((module: string) =>
    filesOf(module, /\/application\.(?:properties|ya?ml)$/).flatMap((path) =>
      [...codebase.read(path).matchAll(OPEN_PATHS)].flatMap(
        ([text]) => text.replace(/#.*/g, "").match(/(?<=[\s=,"'[])\/[^\s,"'\]]*/g) ?? [],
      ),
    ),
  );
  const scansHandlers = codebase.filesUsing("getHandlerMethods").length > 0;
  const byDefault = memoized((module: string): Guard[] => {
    const file = filesOf(module, /(?:^|\/)(?:pom\.xml|build\.gradle(?:\.kts)?)$/).sort(
      (a, b) => a.length - b.length,
    )[0];
    const line = file
      ? codebase
          .read(file)
          .split("\n")
          .findIndex((each) => STARTER.test(each)) + 1
      : 0;
    const isConfigured =
      codebase.filesUsing("HttpSecurity", "ServerHttpSecurity", "SecurityAutoConfiguration").length > 0 ||
      codebase.paths.some((path) => path.endsWith(".kt"));
    const verdict = isConfigured
      ? settled("unknown", "is configured in a way that was not read")
      : settled("protected", "demands a login everywhere unless it is configured");
    return file && line > 0 ? [{ name: "Spring Security", file, line, ...verdict }] : [];
  });

  return (endpoint, guards) => {
    const { file, handler, classes } = endpoint;
    const context =
      contextPaths(moduleOf(file)).find((each) => `${endpoint.path}/`.startsWith(`${each.replace(/\/$/, "")}/`)) ?? "";
    const path = endpoint.path.slice(context.replace(/\/$/, "").length) || "/";
    const open = openPaths(moduleOf(file));
    const isMarkedOpen = scansHandlers && [handler, ...classes].some((each) => isMarked(each, OPENS));
    const request = {
      method: endpoint.method === "ALL" ? "GET" : endpoint.method,
      path,
      isListed:
        isMarkedOpen ||
        (open.length > 0 || scansHandlers ? anyMatches(open, (each) => matchesGlob(each, path)) : undefined),
    };
    const isIgnored = inScope(file, ignored).some(
      (each) => /Matchers$/.test(nameOf(each.flow)) && covers(codebase, each, request, true),
    );
    const own = chains.filter((each) => moduleOf(each.file) === moduleOf(file));
    const candidates = own.length > 0 ? own : inScope(file, chains);
    const security = isIgnored
      ? []
      : candidates.length > 0
        ? [chainGuard(codebase, candidates, request) ?? []].flat()
        : byDefault(moduleOf(file));
    const annotated = withoutOverridden(endpoint, guards).map((guard) =>
      enabled.length === 0 && /^(?:PreAuthorize|Secured|RolesAllowed)$/.test(guard.name)
        ? {
            ...guard,
            ...settled(
              "unknown",
              "does nothing unless method security is enabled, and no code was found that enables it",
            ),
          }
        : guard,
    );
    const advised = decoratorsOf(...classes, handler).flatMap((use) =>
      (advice.get(nameOf(use.flow)) ?? []).map((code) => guardAt(use, { code })),
    );
    return [
      ...security,
      ...inScope(file, unread)
        .slice(0, 1)
        .map((call) =>
          guardAt(call, { arguments: [], ...settled("unknown", "gives Shiro's rules, which are not read") }),
        ),
      ...inScope(file, filters).flatMap((each) => filterGuard(codebase, each, path)),
      ...inScope(file, interceptors).flatMap((each) => interceptorGuard(codebase, each, request)),
      // A library's annotation does its own work, whatever advice the project adds.
      ...annotated.filter(({ name, use }) => !advice.has(name) || (use && codebase.resolve(use).length === 0)),
      ...advised,
    ];
  };
}
