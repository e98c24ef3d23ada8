// Who may call a route: its guards with their arguments, and what each of them and the handler do to an anonymous caller.

import { decoratorsOf } from "../../analysis/frameworks/guards.ts";
import { memoized, weaklyMemoized } from "../../base/memoized.ts";
import type { Access, AccessRules, Endpoint, Guard, Placed } from "../../model/access.ts";
import { headOf, nameOf } from "../../model/flow.ts";
import type { Handled, ProjectMap, Site } from "../../model/project-map.ts";
import type { Declared } from "../symbols/table.ts";
import type { Uses } from "../symbols/uses.ts";
import { argumentsOf, lastName, plumbingOf, useOf } from "./applied.ts";
import { type Code, codeOf, type Inspected, languagesOf } from "./code.ts";
import { RouteFacts, type Subject } from "./interpret/run.ts";
import { Judge } from "./judge.ts";
import { declarationOf, functionOf, handlerOf } from "./steps.ts";
import { errorFinder } from "./unparsed.ts";
import { OTHER_METHOD, UNREAD, type Verdict } from "./verdicts.ts";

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
export interface Check extends GuardRow, Pick<Verdict, "access" | "reason" | "at" | "admitsGuest"> {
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

/**
 * How far a judgement goes. `brief` leaves out the guards after the first that protects a route, and `guards` the handler's
 * own code too. `configuration` parses and judges nothing: it only opens the files that frameworks take their rules from.
 */
export type Extent = "whole" | "brief" | "guards" | "configuration";

/** All that a judgement takes from a route. */
export function servedKey({ kind, method, url, file, line, framework, handled_by, guarded_by }: Served): string {
  return JSON.stringify([kind === "page", method, url, file, line, framework, handled_by, guarded_by]);
}

const SERVES_FILES = /file|static|asset|public|swagger|docs|pprof/i;
const UNMOUNTED: Verdict = {
  access: "unknown",
  reason: "may be behind guards, since it was not seen where it is served",
};
const AS_GUEST: Verdict = {
  access: "unknown",
  reason: "refuses a caller with no user, but a guard may give it a guest",
};
const UNPARSED: Verdict = { access: "unknown", reason: "does not parse, and may hold a guard" };

/** Whether a route leads to procedures, to a mounted server, or to a handler of the project's that the map did not find. */
function isUnread(code: Code, { handled_by, method, url }: Served, declaration: Placed | undefined): boolean {
  if (/\/[ot]rpc\//.test(url)) return true;
  if (handled_by?.defined) return false;
  // The project's own way to add a route may wrap the handler in a check.
  if (!handled_by && declaration && code.resolve(declaration).some(({ flow }) => flow.kind === "function")) return true;
  if (handled_by && code.isFromBroken(handled_by.file, handled_by.name)) return true;
  if (method === "ALL" && /.[/*]$/.test(url) && !SERVES_FILES.test(url + (handled_by?.name ?? ""))) return true;
  const use = handled_by && useOf(code, handled_by, undefined)?.use;
  const adapted = use?.flow.kind === "call" && use.flow.callee.kind === "get" ? use.flow.callee.of : undefined;
  if (!use || adapted?.kind !== "call") return false;
  return code.resolve({ file: use.file, flow: adapted }).some(({ flow }) => flow.kind === "function");
}

/** Whether a route's prefix is unknown, in a project that has a router which nothing was seen to mount. */
function isUnmounted({ uses }: Code, { url }: Served): boolean {
  const { gaps } = uses.resolver.imports.linked.links.programs;
  return url.startsWith("/?") && gaps.some(({ reason }) => reason.startsWith("no code was found that mounts"));
}

/** One request for a URL pattern. */
function examplePath(url: string): string {
  return url.replace(/\([^()]*\)/g, "").replace(/\{(?:[^{}]|\{[^{}]*\})*\}|<[^<>]*>|\[+[^\]]*\]+|:\w+\??|\*\w*/g, "1");
}

const rulesFor = (code: Code, { file, handled_by }: Served): AccessRules | undefined =>
  code.rulesOf(file) ?? code.rulesOf(handled_by?.file ?? "");

/** Completes the guards that the map has for a route. */
type Chained = (served: Served, endpoint: Endpoint, known: Guard[]) => Guard[];

function accessOf(
  code: Code,
  served: Served,
  shared: Pick<Subject, "declared" | "constants">,
  chained: Chained,
  errorFor: (files: string[]) => Site | undefined,
  extent: Extent,
): RouteAccess {
  const { method, url, file, framework, guarded_by = [], handled_by } = served;
  const declaration = declarationOf(code, served);
  const step = handlerOf(code, served, declaration);
  const owner: Declared | undefined = step.owner;
  const [handler, classes] = [functionOf(code, step), owner ? code.classesOf(owner) : []];
  const [path, handlerName] = [examplePath(url), handled_by?.name ?? ""];
  const endpoint: Endpoint = { method, url, path, file, line: served.line, handlerName, declaration, handler, classes };
  const rules = rulesFor(code, served);
  const known = guarded_by.map((guard): Guard => ({ ...guard, ...useOf(code, guard, declaration?.flow) }));
  const listed = chained(served, endpoint, known);
  const route = new RouteFacts({
    method: method === "ALL" || method === "?" ? "GET" : method,
    url,
    path,
    action: rules?.actionOf?.(endpoint) ?? handlerName.split(".").at(-1) ?? "",
    decorators: decoratorsOf(handler, ...classes),
    declaration,
    owner,
  });
  const judge = new Judge(code, {
    route,
    isGuard: true,
    isPage: served.kind === "page",
    ...shared,
    aborts: rules?.aborts?.[framework],
  });
  const guards = [
    ...listed,
    ...plumbingOf(code, served, endpoint).filter((each) => judge.guard(each).access !== "public"),
  ];
  const checks: Check[] = [];
  for (const [at, guard] of extent === "configuration" ? [] : guards.entries()) {
    const { witness: _, ...verdict } = judge.guard(guard);
    const wrapped = new Set(
      [...guards.slice(at + 1).filter((each) => !each.defined), ...(handled_by ? [handled_by] : [])].map(({ name }) =>
        lastName(name),
      ),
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
    if (extent !== "whole" && verdict.access === "protected") break;
  }
  if ((extent === "whole" || extent === "brief") && !checks.some(({ access }) => access === "protected")) {
    const { witness, ...found } = judge.handler(step);
    const isDoubted = found.access === "protected" && checks.some(({ admitsGuest }) => admitsGuest);
    const verdict = isDoubted
      ? AS_GUEST
      : found.access === "public" && isUnread(code, served, declaration)
        ? UNREAD
        : found;
    if (method === "ALL" && verdict.reason === OTHER_METHOD.reason)
      return accessOf(code, { ...served, method: "POST" }, shared, chained, errorFor, extent);
    const site = witness
      ? { file: witness.file, line: headOf(witness.flow)?.line ?? 1 }
      : (verdict.at ?? handled_by ?? { file, line: served.line ?? 1 });
    const name = witness ? nameOf(witness.flow) : (handled_by?.name ?? "the handler");
    checks.push({ name, arguments: [], file: site.file, line: site.line, ...verdict, guard: undefined });
  }
  if (isUnmounted(code, served) && checks.every(({ access }) => access === "public"))
    checks.push({ name: "its router", arguments: [], file, line: served.line ?? 1, ...UNMOUNTED, guard: undefined });
  const error = errorFor([file, handled_by?.file ?? file, ...guards.map((each) => each.file)]);
  if (error && checks.every(({ access }) => access === "public"))
    checks.push({ name: error.file, arguments: [], ...error, ...UNPARSED, guard: undefined });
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

/** Says who may call a route. It remembers its answers, and what it has read for them is in `code.consulted`. */
export type AccessFinder = ((served: Served) => RouteAccess) & { code: Code };

/** A resident process keeps a version's references, and with them its finders. */
const findersOf = weaklyMemoized((_: Uses) => new Map<string, AccessFinder>());

/** Returns that function for a project. Given no `gaps`, it leaves syntax errors to its caller. */
export async function accessFinder(
  project: Inspected<Pick<ProjectMap, "routes" | "pages"> & Partial<Pick<ProjectMap, "gaps">>>,
  extent: Extent = "whole",
): Promise<AccessFinder> {
  const { uses, map, guards = [] } = project;
  const languages = languagesOf([...map.routes, ...map.pages]);
  const [finders, key] = [findersOf(uses), JSON.stringify([languages.map(({ id }) => id), guards, extent, !map.gaps])];
  const known = finders.get(key);
  if (known) return known;
  const code = await codeOf(project, languages, extent !== "configuration");
  const chains = memoized((rules: AccessRules) => memoized((framework: string) => rules.chains?.[framework]?.(code)));
  const chained: Chained = (served, endpoint, known) => {
    const rules = rulesFor(code, served);
    return (rules && chains(rules)(served.framework)?.(endpoint, known)) ?? known;
  };
  const errorFor = map.gaps ? await errorFinder(code, map.gaps) : () => undefined;
  const shared = { declared: new Set(guards), constants: new Map() };
  const answers = new Map<string, RouteAccess>();
  const find = (served: Served): RouteAccess => {
    try {
      return memoized(() => accessOf(code, served, shared, chained, errorFor, extent), answers)(servedKey(served));
    } catch (error) {
      // A judgement that was cut short, as by a file that has changed meanwhile, leaves unfinished values behind.
      finders.delete(key);
      throw error;
    }
  };
  const finder = Object.assign(find, { code });
  finders.set(key, finder);
  return finder;
}
