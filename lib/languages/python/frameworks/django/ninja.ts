// django-ninja: its APIs and routers, whose `urls` are URL patterns like any other.
import type { Call, External, Given, Native, Router, Value } from "../../../../analysis/index.ts";
import {
  argumentOf,
  behind,
  callWith,
  externalBases,
  is,
  listOf,
  namespaceOf,
  nativeFunction,
  noteGap,
  siteOf,
  textOf,
} from "../../../../analysis/index.ts";
import { decoratorsOn, methodOf } from "../../semantics/decorators.ts";
import { importDotted } from "../../semantics/modules.ts";
import { functionHandler, givenAs, refsIn } from "../shared/handlers.ts";
import { declaredIn, resolutionOrder } from "../shared/lineage.ts";
import type { Patterns } from "./patterns.ts";

interface NinjaRouter {
  made: Call;
  operations: { methods: Value; path: Value; call: Call; view: Given }[];
  /** The calls of `add_router`. */
  children: Call[];
  isServed?: true;
}

const MAX_NESTING = 20;

/** The nearest `auth` counts, even if it is `None`. */
function authOf(call: Call, outer: Given | undefined): Given | undefined {
  return call.keywords.has("auth") ? givenAs(call, "auth") : outer;
}

function joined(prefix: string, path: Value): string {
  const whole = [prefix, textOf(path)].filter(Boolean).join("/");
  return whole
    .replace(/\/{2,}/g, "/")
    .replace(/^\//, "")
    .replaceAll("{", "<")
    .replaceAll("}", ">");
}

/** Gives the meaning of calls that make an API or a router. */
export function ninjaRouters(patterns: Patterns): (callee: External, call: Call) => Value {
  const { machine } = patterns.graph;
  const routers = new Map<Value, NinjaRouter>();

  const addAll = (target: Router, from: NinjaRouter, prefix: string, auth: Given | undefined, depth: number): void => {
    from.isServed = true;
    for (const { methods, path, call, view } of from.operations) {
      const code = behind(refsIn(authOf(call, auth)), functionHandler(machine, view, call.site));
      target.add(methods, joined(prefix, path), call.site, code);
    }
    for (const call of from.children) {
      const given = argumentOf(call, "router", 1);
      const value = typeof given === "string" ? importDotted(machine, call.site.file, given) : given;
      const child = routers.get(is("table", value) ? value.host : value);
      if (!child || depth > MAX_NESTING || --machine.fuel < 0)
        noteGap(machine, call.site, "what is mounted here could not be worked out: routes may be missing");
      else
        addAll(
          target,
          child,
          joined(prefix, argumentOf(call, "prefix", 0)),
          authOf(call, authOf(child.made, auth)),
          depth + 1,
        );
    }
  };

  const controllers = new Map<Value, Call>();

  /** A controller of ninja-extra is a router under its own prefix, with an operation for each decorated method. */
  const addController = (parent: NinjaRouter, controller: Value, { site }: Call): void => {
    const made = controllers.get(controller);
    const members = is("class", controller) ? [...declaredIn(resolutionOrder(controller)).values()] : [];
    const operations = members.flatMap(([owner, member]) => {
      const value = methodOf(owner, member);
      return decoratorsOn(machine, value).flatMap((call) => {
        const verb = /^(?:http_)?(get|post|put|patch|delete|generic)$/.exec(call.name)?.[1];
        if (!verb) return [];
        const [methods, path] = [verb === "generic" ? call.keywords.get("methods") : verb, argumentOf(call, "path", 0)];
        return { methods, path: path ?? "", call, view: { value, site: call.site } };
      });
    });
    const router: Native = { kind: "native" };
    if (made) routers.set(router, { made, operations, children: [] });
    const prefix = made && argumentOf(made, "prefix_or_class", 0);
    parent.children.push(callWith({ site: made?.site ?? site }, typeof prefix === "string" ? prefix : "", router));
    if (is("class", controller) && externalBases(controller).some(({ name }) => name === "ModelControllerBase"))
      noteGap(machine, siteOf(controller), "the routes that this controller makes for its model are not listed");
  };

  const makeRouter = (made: Call, isApi: boolean): Native => {
    const router: NinjaRouter = { made, operations: [], children: [] };
    const given = made.keywords.get("default_router");
    const own = routers.get(is("table", given) ? given.host : given) ?? router;
    const decorator = (call: Call, methods: Value, position: number): Value =>
      nativeFunction(({ args: [value], site }) => {
        own.operations.push({ methods, path: argumentOf(call, "path", position), call, view: { value, site } });
        return value;
      });
    const verbs = ["get", "post", "put", "patch", "delete"].map((verb) => [
      verb,
      nativeFunction((call) => decorator(call, verb, 0)),
    ]);
    // A router that no API takes is listed under an unknown prefix.
    let discovery: Call | undefined;
    const urls = patterns.make(made.site, (target) => {
      if (discovery) for (const controller of controllers.keys()) addController(own, controller, discovery);
      if (isApi || !own.isServed) addAll(target, own, "", authOf(made, undefined), 0);
    });
    const self = namespaceOf({
      ...Object.fromEntries(verbs),
      api_operation: nativeFunction((call) => decorator(call, argumentOf(call, "methods", 0), 1)),
      add_api_operation: nativeFunction((call) => {
        const [path, methods] = [argumentOf(call, "path", 0), argumentOf(call, "methods", 1)];
        return void own.operations.push({ methods, path, call, view: givenAs(call, "view_func", 2) });
      }),
      add_router: nativeFunction((call) => void own.children.push(call)),
      register_controllers: nativeFunction((call) => {
        for (const each of call.args) {
          const controller = typeof each === "string" ? importDotted(machine, call.site.file, each) : each;
          addController(own, controller, call);
        }
        return undefined;
      }),
      auto_discover_controllers: nativeFunction((call) => {
        discovery = call;
        return undefined;
      }),
      urls: listOf([urls]),
    });
    routers.set(self, own);
    return self;
  };

  return ({ name, call: made }, call) => {
    const [subject] = call.args;
    if (name === "api_controller" && is("class", subject)) controllers.set(subject, made ?? call);
    const makesRouter = !made && /^(?:Ninja(?:Extra)?API|Router|RouterPaginated)$/.test(name);
    return makesRouter ? makeRouter(call, name.endsWith("API")) : undefined;
  };
}
