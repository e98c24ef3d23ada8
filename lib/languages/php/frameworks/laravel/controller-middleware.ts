// The middleware that a controller states itself: in its constructor, its static method `middleware`, or attributes.
import type { ClassValue, Machine, Value } from "../../../../analysis/index.ts";
import {
  annotationsOf,
  argumentOf,
  callBack,
  callsOf,
  callValue,
  callWith,
  chainable,
  flatten,
  inherited,
  is,
  lineageOf,
  listOf,
  nameOf,
  namespaceOf,
  nativeFunction,
  optionOf,
  siteOf,
} from "../../../../analysis/index.ts";
import type { CodeRef } from "../../../../model/project-map.ts";
import { methodNamed } from "../actions.ts";
import { middlewareIn } from "./attributes.ts";

/** Middleware, and the methods that it is limited to or leaves out. */
interface Stated {
  code: CodeRef[];
  only?: Value;
  except?: Value;
}

function fromConstructor(machine: Machine, controller: ClassValue): Stated[] {
  const stated: Stated[] = [];
  const middleware = nativeFunction(({ args: [given, options], site }) => {
    const entry = {
      code: middlewareIn(given, site),
      only: optionOf(options, "only"),
      except: optionOf(options, "except"),
    };
    stated.push(entry);
    return chainable((key, { args }) => void Object.assign(entry, { [key]: listOf(args) }));
  });
  const self = namespaceOf({ middleware });
  callBack(machine, inherited(machine, lineageOf(controller), self, "__construct")?.value, siteOf(controller));
  return stated;
}

function fromMethod(machine: Machine, controller: ClassValue): Stated[] {
  const site = siteOf(controller);
  const method = inherited(machine, lineageOf(controller), controller, "middleware")?.value;
  return flatten(method && callValue(machine, method, callWith({ site }))).map((each): Stated => {
    const [made, ...chained] = is("external", each) && each.package.endsWith("\\Middleware") ? callsOf(each) : [];
    if (!made) return { code: middlewareIn(each, site) };
    const limit = (key: string, at: number): Value =>
      chained.find(({ name }) => name === key)?.args[0] ?? argumentOf(made, key, at);
    return {
      code: middlewareIn(argumentOf(made, "middleware", 0), made.site),
      only: limit("only", 1),
      except: limit("except", 2),
    };
  });
}

/** `#[Middleware]` and `#[Authorize]`, on the class and then on the method. */
function fromAttributes(machine: Machine, controller: ClassValue, method: string): Stated[] {
  const action = methodNamed(controller, method);
  const attributes = [
    ...lineageOf(controller)
      .toReversed()
      .flatMap((each) => annotationsOf(machine, each)),
    ...(action ? annotationsOf(machine, ...action) : []),
  ];
  return attributes.flatMap((each) => {
    const [, name] = /\\Attributes\\Controllers\\(Middleware|Authorize)$/.exec(each.from ?? "") ?? [];
    const [given, limitsAt] =
      name === "Authorize"
        ? [`can:${nameOf(argumentOf(each, "ability", 0)) ?? "?"}`, 2]
        : [argumentOf(each, "middleware", 0), 1];
    const [only, except] = [argumentOf(each, "only", limitsAt), argumentOf(each, "except", limitsAt + 1)];
    return name ? { code: middlewareIn(given, each.site), only, except } : [];
  });
}

/** The middleware that a controller puts before one of its methods. */
export function controllerMiddleware(machine: Machine, controller: ClassValue, method: string): CodeRef[] {
  const lists = (names: Value): boolean => flatten(names).some((name) => nameOf(name) === method);
  return [
    ...fromConstructor(machine, controller),
    ...fromMethod(machine, controller),
    ...fromAttributes(machine, controller, method),
  ]
    .filter(({ only, except }) => (only === undefined || lists(only)) && !lists(except))
    .flatMap(({ code }) => code);
}
