// Spring Security's filter chains: the first chain that covers a request decides, by its first rule that matches.
// https://docs.spring.io/spring-security/reference/servlet/authorization/authorize-http-requests.html
import {
  anyMatches,
  callsIn,
  callsOf,
  chainedAfter,
  type FoundCall,
  guardAt,
  isConditional,
  matchesGlob,
  matchesPattern,
  settled,
} from "../../../analysis/frameworks/guards.ts";
import type { Access, Codebase, Guard, Placed } from "../../../model/access.ts";
import { allOf, type Flow, type FlowFunction, type Invocation, nameOf, spell, textOf } from "../../../model/flow.ts";
import { HTTP_METHODS } from "../../../model/routing-names.ts";

const MATCHER = /^(?:(?:request|ant|mvc|path|regex|dispatcherType)Matchers|matchers|any(?:Request|Exchange))$/;
const RULE = /^(?:permitAll|anonymous|denyAll|authenticated|fullyAuthenticated|rememberMe|has\w+|access)$/;
const NEVER_A_CONTROLLER = /^(?:\w+\.)*(?:PathRequest|EndpointRequest|CorsUtils|DispatcherType)\./;

/** A request, as a chain sees it. */
export interface Request {
  method: string;
  path: string;
  /** Whether a list of open paths that code takes from elsewhere has it; undefined if no such list was found. */
  isListed?: boolean | undefined;
}

/** A function that configures a chain. */
export interface FilterChain extends Placed<FlowFunction> {
  owner: string;
  order: number | undefined;
  /** The calls that limit it to some requests. */
  limits: FoundCall[];
  rules: { matcher: FoundCall; rule: Invocation }[];
  /** Its pages for signing in, if it lets anyone see them. */
  openPages: FoundCall[];
}

/** Whether a call such as `requestMatchers(GET, "/a/**")` covers a request; undefined if that is not known. */
export function covers(
  codebase: Codebase,
  { file, flow }: Placed<Invocation>,
  { method, path, isListed }: Request,
  opens = false,
): boolean | undefined {
  const name = nameOf(flow);
  if (name.startsWith("any")) return true;
  const isMethod = (each: Flow): boolean => HTTP_METHODS.some((verb) => verb === (textOf(each) ?? nameOf(each)));
  const ofArguments = (args: readonly Flow[]): boolean | undefined => {
    const [methods, others] = [args.filter(isMethod), args.filter((each) => !isMethod(each))];
    if (methods.length > 0 && !methods.some((each) => (textOf(each) ?? nameOf(each)) === method)) return false;
    const results = others.map((each) => {
      if (NEVER_A_CONTROLLER.test(spell(each))) return false;
      // A matcher that is built in place has a method and a path of its own.
      if (each.kind === "call" && each.args.length > 0 && /[mM]atcher$|^pattern$/.test(nameOf(each)))
        return ofArguments(each.args);
      // A word that goes into a call, such as the key of a map, says nothing of the paths that come out.
      const isPath = (text = ""): boolean => !text.includes("${") && (each.kind !== "call" || /[/*]/.test(text));
      const texts = codebase.textsIn({ file, flow: each }).map((text) => (isPath(text) ? text : undefined));
      const matches = anyMatches(texts, (text) =>
        name.startsWith("regex") ? matchesPattern(`^(?:${text})$`, path) : matchesGlob(text, path),
      );
      return matches ?? (opens ? isListed : undefined);
    });
    return others.length === 0 || results.includes(true) || (results.includes(undefined) ? undefined : false);
  };
  return name.startsWith("dispatcherType") ? false : ofArguments(flow.args);
}

function verdictOf(rule: Invocation): Access {
  const text = nameOf(rule) === "access" ? spell(rule.args[0] ?? rule) : nameOf(rule);
  if (/permitAll|nonymous/.test(text)) return "public";
  return /hasIpAddress/.test(text) || !/[aA]uthenticated|has[A-Z]|denyAll|rememberMe/.test(text)
    ? "unknown"
    : "protected";
}

/** The chains of a project. */
export function filterChainsOf(codebase: Codebase): FilterChain[] {
  const openings = callsOf(
    codebase,
    "authorizeHttpRequests",
    "authorizeRequests",
    "authorizeExchange",
    "securityMatcher",
  );
  const chains = new Map<Flow, FilterChain>();
  for (const { file, around } of openings) {
    const flow = around.find((each) => each.kind === "function");
    const holder = around.findLast((each) => each.kind === "class");
    if (!flow || chains.has(flow)) continue;
    const code = { file, flow };
    // Rules may be added by a method that the chain calls or names.
    const helpers = [...allOf("name", flow), ...allOf("get", flow)].flatMap(
      (each) =>
        holder?.members.filter(
          (member) =>
            member !== flow && member.kind === "function" && member.name === each.name && !member.decorators.length,
        ) ?? [],
    );
    const matchers = [flow, ...new Set(helpers)].flatMap((each) => callsIn({ file, flow: each }, MATCHER));
    const rules = matchers.flatMap((matcher) => {
      const [rule] = chainedAfter(matcher);
      return rule && RULE.test(nameOf(rule)) ? { matcher, rule } : [];
    });
    const order = [...flow.decorators, ...(holder?.decorators ?? [])].find((each) => nameOf(each) === "Order");
    const rank = order?.kind === "call" ? spell(order.args[0] ?? order) : undefined;
    chains.set(flow, {
      ...code,
      owner: holder?.name ?? "",
      order: rank === undefined ? undefined : /HIGHEST/.test(rank) ? -1e9 : Number(/-?\d+/.exec(rank)?.[0] ?? 1e6),
      limits: callsIn(code, /^(?:securityMatcher|antMatcher|mvcMatcher|regexMatcher)$/).filter(
        ({ flow }) => nameOf(flow) === "securityMatcher" || /^http/i.test(spell(flow)),
      ),
      rules,
      openPages: callsIn(code, /^(?:loginPage|loginProcessingUrl)$/).filter((each) =>
        chainedAfter(each).some((call) => nameOf(call) === "permitAll"),
      ),
    });
  }
  return [...chains.values()];
}

/** What one chain does to a request. */
function guardOf(codebase: Codebase, chain: FilterChain, request: Request): Guard | undefined {
  const name = `${chain.owner}.${chain.flow.name}`;
  const page = chain.openPages.find((each) => covers(codebase, each, request));
  if (page) return guardAt(page, { name, arguments: ["permitAll()"], verdict: "public" });
  const found: Guard[] = [];
  for (const { matcher, rule } of chain.rules) {
    const matches = covers(codebase, matcher, request, verdictOf(rule) === "public");
    if (matches === false) continue;
    const written = `${nameOf(rule)}(${rule.args.map(spell).join(", ")})`;
    const guard = guardAt(
      { file: matcher.file, flow: rule },
      { name, arguments: [written], ...settled(verdictOf(rule), "has a rule for this path") },
    );
    const isAgreed = found.every(({ verdict }) => verdict === guard.verdict);
    if (matches && !isConditional(matcher))
      return isAgreed ? guard : { ...guard, ...settled("unknown", "has an earlier rule that may match") };
    found.push(guard);
  }
  const doubtful = found.find(({ verdict }) => verdict !== "public");
  return doubtful && { ...doubtful, ...settled("unknown", "has a rule that may match") };
}

/** The guard that some chains put before a request. Chains with no order between them are for different profiles. */
export function chainGuard(codebase: Codebase, chains: readonly FilterChain[], request: Request): Guard | undefined {
  const coverage = ({ limits }: FilterChain): (boolean | undefined)[] =>
    limits.length > 0 ? limits.map((each) => covers(codebase, each, request)) : [true];
  const possible = chains.filter((chain) => coverage(chain).some((each) => each !== false));
  const rank = ({ order, limits }: FilterChain): number => order ?? (limits.length > 0 ? 2e9 : 3e9);
  const first = Math.min(...possible.filter((chain) => coverage(chain).includes(true)).map(rank));
  const guards = possible.filter((chain) => rank(chain) <= first).map((chain) => guardOf(codebase, chain, request));
  const strictest = guards.find((each) => each && each.verdict !== "public");
  const agree = Number.isFinite(first) && guards.every((each) => each?.verdict === strictest?.verdict);
  if (!strictest) return guards.find(Boolean);
  return agree
    ? strictest
    : { ...strictest, ...settled("unknown", "is one of several filter chains, which do not agree") };
}
