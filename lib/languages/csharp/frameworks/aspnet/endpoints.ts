// Minimal APIs. A group's guards and versions may be stated after its endpoints, so those are settled at the end.
import type { Call, Dialect, Native, RouterGraph, Value } from "../../../../analysis/index.ts";
import {
  appliedAt,
  argumentOf,
  callValue,
  callWith,
  classRef,
  flatten,
  givenTo,
  handled,
  handledBy,
  instantiate,
  is,
  joinPaths,
  listOf,
  memberOf,
  nativeFunction,
  noteGap,
  Router,
  textOf,
} from "../../../../analysis/index.ts";
import { typeKeyword } from "../../../../model/program.ts";
import type { CodeRef, Handled, Site } from "../../../../model/project-map.ts";
import { callExtension } from "../../semantics/extensions.ts";
import { BASE_ARGUMENTS } from "../../semantics/index.ts";
import { isA, routingClasses } from "../../semantics/reflection.ts";
import { type Convention, conventionOf } from "./conventions.ts";
import { atVersions, versionFrom } from "./versions.ts";

const DIALECT: Dialect = { framework: "aspnet", join: joinPaths };
const GUARD = /^Require(?!Cors|Host|RateLimiting)|^(?!Use).*(?:Authoriz|Permission)|^AddEndpointFilter$/;
const CONVENTIONAL = /^(?:Map(?:Default)?(?:Area)?(?:Controller)?Route|UseMvcWithDefaultRoute)$/;

/** An application, a group or one endpoint. */
export class Group {
  readonly parent: Group | undefined;
  readonly prefix: string;
  readonly guards: CodeRef[] = [];
  readonly versions: string[] = [];
  isAnonymous = false;
  /** Where it stands in for a builder that no code was seen to pass. */
  assumedAt: Site | undefined;

  constructor(prefix: string, parent?: Group) {
    this.parent = parent;
    this.prefix = joinPaths(parent?.prefix ?? "", prefix);
  }

  /** The groups around it and itself, outermost first. */
  chain(): Group[] {
    return [...(this.parent?.chain() ?? []), this];
  }
}

/** The group behind a value. */
export function groupOf(value: Value): Group | undefined {
  return is("native", value) && value.subject instanceof Group ? value.subject : undefined;
}

function patternOf(call: Call): string {
  return textOf(argumentOf(call, "pattern", 0) ?? argumentOf(call, "prefix") ?? "").replace(/^~/, "");
}

/** The endpoints of one evaluation. */
export class Endpoints {
  readonly conventions: Convention[] = [];
  readonly mounts: { prefix: string; site: Site }[] = [];
  private readonly graph: RouterGraph;
  private readonly added = new Map<Router, Group>();

  constructor(graph: RouterGraph) {
    this.graph = graph;
  }

  /** The object through which code talks to a group. A method that means nothing here returns the object itself. */
  handle(group: Group): Native {
    const self: Native = {
      kind: "native",
      subject: group,
      get: (key) =>
        /^(?:Services|ServiceProvider|ApplicationServices|Environment|Configuration|Logger|Lifetime)$/.test(key)
          ? { kind: "external", package: key, name: key }
          : nativeFunction((call) => this.called(self, group, key, call) ?? self),
    };
    return self;
  }

  /** Gives each endpoint the guards and versions of its groups. */
  settle(): void {
    for (const [{ routes }, endpoint] of this.added) {
      const chain = endpoint.chain();
      const isOpen = chain.some(({ isAnonymous }) => isAnonymous);
      const guards = chain
        .flatMap((each) => each.guards)
        .filter(({ name }) => !(isOpen && /Authoriz|Permission/.test(name)));
      const versions = chain.findLast((each) => each.versions.length > 0)?.versions ?? [];
      for (const route of routes.splice(0)) {
        const code = handled(route.code.handled_by, guards);
        routes.push(...atVersions(route.path, versions).map((path) => ({ ...route, path, code })));
      }
    }
  }

  private add(group: Group, methods: Value, call: Call, code: Handled, path = patternOf(call)): Value {
    const endpoint = new Group(path, group);
    const [{ assumedAt } = endpoint] = endpoint.chain();
    if (assumedAt)
      noteGap(
        this.graph.machine,
        assumedAt,
        "no code was found that passes this builder in, so its routes may have a prefix",
      );
    const router = new Router(this.graph, DIALECT, call.site, "app");
    router.add(methods, endpoint.prefix.replace(/\/$/, ""), call.site, code);
    this.added.set(router, endpoint);
    return this.handle(endpoint);
  }

  private called(self: Native, group: Group, method: string, call: Call): Value {
    const { machine } = this.graph;
    const [first] = call.args;
    const verb = /^Map(Get|Post|Put|Patch|Delete)$/.exec(method)?.[1];
    // The project may overload the framework's own methods, with something else than a pattern first.
    const isOverload = typeof first === "object" && ["function", "table", "class"].includes(first.kind);
    const isBuiltIn = (verb !== undefined || /^Map(?:Group|Methods)?$/.test(method)) && !isOverload;
    const extension = isBuiltIn ? undefined : callExtension(machine, self, method, call);
    if (extension) return groupOf(extension.value) ? extension.value : self;

    const handler = (): Handled =>
      handledBy(
        call.keywords.has("handler")
          ? [{ value: call.keywords.get("handler"), site: call.site }]
          : givenTo(call, call.args.length - 1),
      );
    if (verb) return this.add(group, verb, call, handler());
    if (method === "MapGroup") return this.handle(new Group(patternOf(call), group));
    if (/^New(?:VersionedApi|ApiVersionSet)$/.test(method)) return this.handle(new Group("", group));
    if (method === "MapMethods") return this.add(group, methodsIn(argumentOf(call, "httpMethods", 1)), call, handler());
    if (method === "MapHealthChecks") return this.add(group, "ALL", call, {});
    if (method === "MapFallback")
      return this.add(group, "ALL", call, handler(), call.args.length > 1 ? patternOf(call) : "{*path}");
    if (method === "MapHub") {
      const hub = call.keywords.get(typeKeyword(0));
      return this.add(group, "ALL", call, is("class", hub) ? handled(classRef(hub)) : {});
    }
    if (method === "MapCarter") return void this.addCarterModules(group, call);
    if (method === "MapControllers") this.mounts.push({ prefix: group.prefix, site: call.site });
    if (CONVENTIONAL.test(method)) {
      this.conventions.push(conventionOf(method, call, group.prefix));
      return this.handle(new Group("", group));
    }
    const takesBuilder = /^(?:Use(?:Endpoints|Mvc|When)|MapWhen)$/.test(method);
    const callback = call.args.findLast((arg) => is("function", arg) && (takesBuilder || arg.code.routing));
    if (method === "Map" && !callback) return this.add(group, "ALL", call, handler());
    const inner = method === "Map" ? this.handle(new Group(patternOf(call), group)) : self;
    if (callback) callValue(machine, callback, callWith(call, inner));
    return /^Map(?!ToApiVersion)/.test(method) ? this.handle(new Group("", group)) : configure(group, method, call);
  }

  private addCarterModules(group: Group, call: Call): void {
    const { machine } = this.graph;
    const isModule = (each: Value): boolean =>
      ["ICarterModule", "CarterModule"].some((name) => isA(each, { kind: "external", package: name, name }));
    for (const declared of routingClasses(machine, call.site.file).filter(isModule)) {
      const module = instantiate(machine, declared, callWith(call));
      const [base = ""] = is("table", module) ? flatten(module.fields.get(BASE_ARGUMENTS)) : [];
      callValue(
        machine,
        memberOf(machine, module, "AddRoutes"),
        callWith(call, this.handle(new Group(textOf(base), group))),
      );
    }
  }
}

/** The methods in `["GET", HttpMethods.Head, HttpMethod.Put.Method]`. */
function methodsIn(list: Value): Value {
  const named = (each: Value): Value =>
    is("external", each) ? (each.name === "Method" ? each.parent : each)?.name : each;
  return listOf(flatten(list).map(named));
}

/** A method that says something of a group or an endpoint. */
function configure(group: Group, method: string, call: Call): undefined {
  if (/^(?:Has(?:Deprecated)?|MapTo)ApiVersion$/.test(method)) group.versions.push(...versionFrom(call.args));
  else if (method === "WithApiVersionSet") group.versions.push(...(groupOf(call.args[0])?.versions ?? []));
  else if (method === "AllowAnonymous") group.isAnonymous = true;
  else if (GUARD.test(method)) {
    const filter = call.keywords.get(typeKeyword(0));
    group.guards.push(is("class", filter) ? appliedAt(classRef(filter), call.site) : { name: method, ...call.site });
  }
}
