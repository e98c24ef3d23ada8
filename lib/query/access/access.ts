// Who may call a route: its guards with their arguments, and what each of them and the handler do to an anonymous caller.
import { callsOn, decoratorsOf } from "../../analysis/frameworks/guards.ts";
import { maskSecrets } from "../../base/mask.ts";
import { memoized } from "../../base/memoized.ts";
import type { Access, AccessRules, Chain, Endpoint, FoundCall, Guard, Placed } from "../../model/access.ts";
import { allOf, type Flow, type FlowFunction, headOf, nameOf, spell, textOf } from "../../model/flow.ts";
import type { CodeRef, Handled, ProjectMap, Site } from "../../model/project-map.ts";
import { anchorAt } from "../symbols/handlers.ts";
import { ownersOf } from "../symbols/members.ts";
import { type Declared, isType, symbolAt } from "../symbols/table.ts";
import { type Code, codeOf, type Inspected, type Nested } from "./code.ts";
import { RouteFacts } from "./interpret/run.ts";
import { Judge, OTHER_METHOD, type Step, stepOf, type Verdict } from "./judge.ts";

/** A route or a page. */
export type Served = Handled & {
  method: string;
  url: string;
  file: string;
  line?: number | undefined;
  framework: string;
  kind?: string;
};

/** A guard, at the place that puts it before the route. */
export interface GuardRow extends Site {
  name: string;
  arguments: string[];
}

/** A step of a request, with what it does to an anonymous caller. */
export interface Check extends GuardRow, Pick<Verdict, "access" | "reason" | "at"> {
  /** Undefined for the handler. */
  guard: Guard | undefined;
}

/** Who may call a route. Every guard is in one of the three lists. */
export interface RouteAccess {
  access: Access;
  protected_by: GuardRow[];
  /** What may turn an anonymous caller away, and why the source does not settle it. */
  undecided: (GuardRow & { reason: string })[];
  /** The guards that let an anonymous caller through. */
  middleware: GuardRow[];
  checks: Check[];
}

/** How far from the line of a call one of its arguments is looked for. */
const MAX_CALL_LINES = 40;
const MAX_ARGUMENT_LENGTH = 120;
const OF_SETTINGS = /\b(?:env|environ|getenv|config|conf|cfg|settings)\b/i;
const ADDS_ROUTES = /^(?:get|post|put|patch|delete|all|any|group|mount|path|nest|handle(?:func)?)$|route/i;
const SERVES_FILES = /file|static|asset|public|swagger|docs|pprof/i;
const UNREAD: Verdict = { access: "unknown", reason: "hands the request to code that was not found" };
const TAKES_SECRET = /basic|key|token|secret|jwt|bearer|password|session|cookie|sign|crypt/i;

/** The tests of settings under which a guard is added. One that routes are added under too makes no difference to them. */
function conditionsOn(file: string, { flow, around }: Nested): NonNullable<Guard["conditions"]> {
  const inner = [...around.slice(around.findLastIndex(({ kind }) => kind === "function") + 1), flow];
  return inner.flatMap((each, at) => {
    const branch = inner[at + 1];
    if (each.kind !== "if" || !branch || branch === each.test || !OF_SETTINGS.test(spell(each.test))) return [];
    const isAlone = allOf("call", branch).every(
      (call) => !ADDS_ROUTES.test(nameOf(call)) && !call.args.some((arg) => ADDS_ROUTES.test(nameOf(arg))),
    );
    return isAlone ? { file, flow: each.test, negated: branch === each.no } : [];
  });
}

/** The expression that names a guard near a place, with the calls that follow the name. */
function useOf(
  code: Code,
  guard: CodeRef,
  declaration: Flow | undefined,
): Pick<Guard, "use" | "conditions"> | undefined {
  const { file, line } = guard.applied_at ?? guard;
  if (guard.defined && !guard.applied_at) return undefined;
  const name = guard.name.split(/\.|::/).at(-1) ?? "";
  const distance = (at: number): number => (at >= line ? at - line : line - at + MAX_CALL_LINES / 2);
  const near = code.mentions(file, name).filter(({ flow, around }) => {
    const up = around.at(-1);
    return distance(flow.line) <= MAX_CALL_LINES && !(up?.kind === "set" && up.target === flow);
  });
  // A route's own arguments come before another's on the same line.
  const isOwn = ({ around, flow }: Nested): boolean =>
    declaration?.kind === "call" && declaration.args.some((each) => each === flow || around.includes(each));
  const [found] = near.toSorted(
    (a, b) => distance(a.flow.line) - distance(b.flow.line) || Number(isOwn(b)) - Number(isOwn(a)),
  );
  if (!found) return undefined;
  const up = found.around.at(-1);
  const isMaker = up?.kind === "get" && /^(?:new|default)$/.test(up.name);
  const [named, caller] = isMaker ? [up, found.around.at(-2)] : [found.flow, up];
  const flow = caller?.kind === "call" && caller.callee === named ? caller : found.flow;
  return { use: { file, flow }, conditions: conditionsOn(file, found) };
}

/** The arguments of a guard as they are written, without the code that it wraps and without what could be a secret. */
function argumentsOf(code: Code, { use, name, arguments: given }: Guard, wrapped: ReadonlySet<string>): string[] {
  const isWrapped = (flow: Flow): boolean =>
    flow.kind === "function" || wrapped.has(nameOf(flow)) || (flow.kind === "call" && flow.args.some(isWrapped));
  const written =
    use?.flow.kind === "call"
      ? [...(use.flow.typeArguments ?? []), ...use.flow.args.filter((each) => !isWrapped(each))]
      : [];
  const hidesTexts = TAKES_SECRET.test(name) && code.rulesOf(use?.file ?? "") !== undefined;
  const texts = written.map((flow) => {
    const text = maskSecrets(hidesTexts ? spell(flow).replace(/"(?:[^"\\]|\\.)*"/g, '"…"') : spell(flow));
    return textOf(flow) === undefined ? text : text.replace(/^"|"$/g, "");
  });
  return (given ?? texts).map((text) =>
    text.length > MAX_ARGUMENT_LENGTH ? `${text.slice(0, MAX_ARGUMENT_LENGTH)}…` : text,
  );
}

function handlerOf(code: Code, { handled_by, file, line }: Served, declaration: Flow | undefined): Step {
  const [declared] = handled_by
    ? []
    : anchorAt(code.uses, file, line).symbols.filter(({ definition }) => line !== undefined || definition.exported);
  const step = handled_by ? stepOf(code, handled_by, declaration) : { symbol: declared };
  const table = handled_by && code.uses.resolver.file(handled_by.file);
  // A controller may inherit its action, or have none but a template.
  const className = handled_by?.name.split(/\.|::/).at(-2) ?? "";
  const around =
    table &&
    [symbolAt(table, handled_by.line)].find((each) => each && isType(each) && each.definition.name.endsWith(className));
  const { symbol } = step;
  const owner = symbol && (isType(symbol) ? symbol : ownersOf(code.uses.resolver, symbol).find(isType));
  return { ...step, owner: owner ?? (className ? around : undefined) };
}

function functionOf(code: Code, { symbol, code: inline }: Step): Placed<FlowFunction> | undefined {
  const flow = symbol && code.codeOf(symbol);
  return inline ?? (symbol && flow?.kind === "function" ? { file: symbol.file.path, flow } : undefined);
}

/** The call that declares a route. Of several on its line, that is the one which has its path and its method. */
function declarationOf(code: Code, { file, line, method, url }: Served): FoundCall | undefined {
  const scoreOf = ({ flow }: FoundCall): number => {
    const path = flow.args.map(textOf).find((text) => text !== undefined && url.endsWith(text.replace(/^\w+ /, "")));
    const isVerb = nameOf(flow).toUpperCase().endsWith(method);
    return (path === undefined ? 0 : 2 * path.length + 2) + Number(isVerb || /^(?:route|Map\w*)$/.test(nameOf(flow)));
  };
  const calls = callsOn({ file, flow: code.flowOf(file) }, line ?? 0).filter((each) => scoreOf(each) > 0);
  return calls.sort((a, b) => scoreOf(b) - scoreOf(a))[0];
}

/** Whether a route leads to procedures, to a mounted server, or to a handler of the project's that the map did not find. */
function isUnread(code: Code, { handled_by, method, url }: Served): boolean {
  if (/\/[ot]rpc\//.test(url)) return true;
  if (handled_by?.defined) return false;
  if (method === "ALL" && /.[/*]$/.test(url) && !SERVES_FILES.test(url + (handled_by?.name ?? ""))) return true;
  const use = handled_by && useOf(code, handled_by, undefined)?.use;
  const adapted = use?.flow.kind === "call" && use.flow.callee.kind === "get" ? use.flow.callee.of : undefined;
  if (!use || adapted?.kind !== "call") return false;
  return code.resolve({ file: use.file, flow: adapted }).some(({ flow }) => flow.kind === "function");
}

/** One request for a URL pattern. */
function examplePath(url: string): string {
  return url.replace(/\([^()]*\)/g, "").replace(/\{(?:[^{}]|\{[^{}]*\})*\}|<[^<>]*>|\[+[^\]]*\]+|:\w+\??|\*\w*/g, "1");
}

function accessOf(
  code: Code,
  served: Served,
  declared: ReadonlySet<string>,
  chains: (rules: AccessRules) => (framework: string) => Chain | undefined,
  isBrief: boolean,
): RouteAccess {
  const { method, url, file, framework, guarded_by = [], handled_by } = served;
  const declaration = declarationOf(code, served);
  const step = handlerOf(code, served, declaration?.flow);
  const owner: Declared | undefined = step.owner;
  const [handler, classes] = [functionOf(code, step), owner ? code.classesOf(owner) : []];
  const endpoint: Endpoint = {
    declaration,
    method,
    url,
    path: examplePath(url),
    file,
    line: served.line,
    handlerName: handled_by?.name ?? "",
    handler,
    classes,
  };
  const rules = code.rulesOf(file) ?? code.rulesOf(handled_by?.file ?? "");
  const known = guarded_by.map((guard): Guard => ({ ...guard, ...useOf(code, guard, declaration?.flow) }));
  const guards = (rules && chains(rules)(framework)?.(endpoint, known)) ?? known;
  const route = new RouteFacts({
    method: method === "ALL" || method === "?" ? "GET" : method,
    url,
    path: endpoint.path,
    action: rules?.actionOf?.(endpoint) ?? endpoint.handlerName.split(".").at(-1) ?? "",
    decorators: decoratorsOf(handler, ...classes),
    declaration,
    owner,
  });
  const judge = new Judge(code, { route, isGuard: true, declared, aborts: rules?.aborts?.[framework] });
  const lastName = ({ name }: CodeRef): string => name.split(".").at(-1) ?? name;
  const checks: Check[] = [];
  for (const [at, guard] of guards.entries()) {
    const { witness: _, ...verdict } = judge.guard(guard);
    const wrapped = new Set(
      [...guards.slice(at + 1).filter((each) => !each.defined), ...(handled_by ? [handled_by] : [])].map(lastName),
    );
    const site = guard.use
      ? { file: guard.use.file, line: headOf(guard.use.flow)?.line ?? guard.line }
      : (guard.applied_at ?? guard);
    checks.push({
      name: guard.name,
      arguments: argumentsOf(code, guard, wrapped),
      file: site.file,
      line: site.line,
      ...verdict,
      guard,
    });
    if (isBrief && verdict.access === "protected") break;
  }
  if (!checks.some(({ access }) => access === "protected")) {
    const { witness, ...found } = judge.handler(step);
    const verdict = found.access === "public" && isUnread(code, served) ? UNREAD : found;
    if (method === "ALL" && verdict.reason === OTHER_METHOD.reason)
      return accessOf(code, { ...served, method: "POST" }, declared, chains, isBrief);
    const site = witness
      ? { file: witness.file, line: headOf(witness.flow)?.line ?? 1 }
      : (verdict.at ?? handled_by ?? { file, line: served.line ?? 1 });
    const name = witness ? nameOf(witness.flow) : (handled_by?.name ?? "the handler");
    checks.push({ name, arguments: [], file: site.file, line: site.line, ...verdict, guard: undefined });
  }
  const rowOf = ({ name, arguments: given, file, line }: Check): GuardRow => ({ name, arguments: given, file, line });
  const having = (access: Access): Check[] => checks.filter((check) => check.access === access);
  // A page may be kept from the caller by its layout, its data or the browser's router, none of which is followed.
  const open = having("unknown").length > 0 || served.kind === "page" ? "unknown" : "public";
  return {
    access: having("protected").length > 0 ? "protected" : open,
    protected_by: having("protected").map(rowOf),
    undecided: having("unknown").map((check) => ({ ...rowOf(check), reason: check.reason })),
    middleware: having("public")
      .filter(({ guard }) => guard)
      .map(rowOf),
    checks,
  };
}

/** Says who may call a route. With `isBrief`, the guards after the first that protects it are left out. */
export type AccessFinder = ((served: Served, isBrief?: boolean) => RouteAccess) & { code: Code };

/** Returns that function for a project, with the project's code as it was read for it. */
export async function accessFinder(project: Inspected<Pick<ProjectMap, "routes" | "pages">>): Promise<AccessFinder> {
  const { map, guards = [] } = project;
  const files = [...map.routes, ...map.pages].flatMap(({ file, handled_by }) => [file, handled_by?.file ?? file]);
  const code = await codeOf(project, files);
  const chains = memoized((rules: AccessRules) => memoized((framework: string) => rules.chains?.[framework]?.(code)));
  const declared = new Set(guards);
  return Object.assign((served: Served, isBrief = false) => accessOf(code, served, declared, chains, isBrief), {
    code,
  });
}
