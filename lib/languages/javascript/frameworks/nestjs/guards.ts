// What runs before a Nest handler: middleware, then guards, then interceptors, each from the outside in.

import type { Annotation, Call, ClassValue, Given, Machine, Native, Value } from "../../../../analysis/index.ts";
import {
  appliedAt,
  callBack,
  chainable,
  classRef,
  codeRefs,
  flatten,
  givenTo,
  inherited,
  is,
  lineageOf,
  listOf,
  optionOf,
  siteOf,
} from "../../../../analysis/index.ts";
import type { CodeRef } from "../../../../model/project-map.ts";
import { constantOf, matchesEntry } from "./patterns.ts";

/** Middleware, and the routes that it is for: all of them, unless they are given. */
export interface Middleware {
  code: CodeRef[];
  routes?: Value[];
  excluded?: Value[];
}

/** What an application puts before its routes. */
export interface Pipeline {
  middleware: Middleware[];
  guards: CodeRef[];
  interceptors: CodeRef[];
}

/** A route as middleware sees it: without the global prefix. */
export interface Target {
  controller: ClassValue;
  method: string;
  path: string;
}

/** Guards, interceptors or middleware. A class is placed at the method that Nest calls. */
export function enhancers(given: readonly Given[]): CodeRef[] {
  return given.flatMap((each) => {
    const declared = is("table", each.value) ? each.value.of : each.value;
    if (!is("class", declared)) return codeRefs([each]);
    return appliedAt(classRef(declared, ["canActivate", "intercept", "use"]), each.site);
  });
}

/** Adds a provider such as `{ provide: APP_GUARD, useClass }` to the pipeline. */
export function addProvider(pipeline: Pipeline, provider: Value, module: ClassValue): void {
  const token = constantOf(optionOf(provider, "provide"));
  const list =
    token === "APP_GUARD" ? pipeline.guards : token === "APP_INTERCEPTOR" ? pipeline.interceptors : undefined;
  const value = ["useClass", "useExisting", "useValue", "useFactory"]
    .map((key) => optionOf(provider, key))
    .find(Boolean);
  list?.push(...enhancers([{ value, site: siteOf(module) }]));
}

/** The middleware that a module's `configure(consumer)` applies. */
export function configuredBy(machine: Machine, module: ClassValue): Middleware[] {
  const applied: Middleware[] = [];
  const step = (pending: Middleware, key: string, call: Call): Native => {
    const given = flatten(listOf(call.args));
    if (key === "apply") return consumer({ code: enhancers(givenTo(call)) });
    if (key === "exclude") return consumer({ ...pending, excluded: [...(pending.excluded ?? []), ...given] });
    if (key === "forRoutes") applied.push({ ...pending, routes: given });
    return consumer(pending);
  };
  const consumer = (pending: Middleware): Native => chainable((key, call) => step(pending, key, call));
  const configure = inherited(machine, lineageOf(module), module, "configure")?.value;
  if (configure) callBack(machine, configure, siteOf(module), consumer({ code: [] }));
  return applied;
}

function appliesTo({ routes, excluded = [] }: Middleware, { controller, method, path }: Target): boolean {
  const included = routes?.some((entry) => entry === controller || matchesEntry(entry, method, path, true)) ?? true;
  return included && !excluded.some((entry) => matchesEntry(entry, method, path));
}

/** Everything before a handler. `decorators` are its class's and then its own, each in the order applied. */
export function guardsOf(pipeline: Pipeline, target: Target, decorators: readonly Annotation[]): CodeRef[] {
  const declared = (name: string): CodeRef[] =>
    decorators.flatMap((each) => (each.name === name ? enhancers(givenTo(each)) : []));
  return [
    ...pipeline.middleware.flatMap((each) => (appliesTo(each, target) ? each.code : [])),
    ...pipeline.guards,
    ...declared("UseGuards"),
    ...pipeline.interceptors,
    ...declared("UseInterceptors"),
  ];
}
