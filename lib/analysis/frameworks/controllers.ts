// Reads controllers whose routes are stated by annotations, through constants, base classes and interfaces.

import { type CodeRef, handled, type Site } from "../../model/project-map.ts";
import { externalBases } from "../evaluate/classes.ts";
import { memberRef } from "../evaluate/code-refs.ts";
import { type Machine, noteGap } from "../evaluate/machine.ts";
import { type Dialect, pathsOf, Router, type RouterGraph } from "../evaluate/routers/graph.ts";
import { HOLE } from "../evaluate/text.ts";
import { type ClassValue, is, listOf, type Value } from "../evaluate/values.ts";
import { type Annotation, annotationsOf, inheritedAnnotations, type Member, methodsOf } from "./annotations.ts";
import { eachClass, siteOf } from "./readers.ts";
import { joinPaths } from "./routers.ts";

/** A class, with its own annotations and then those that it inherits. */
export interface Controller {
  declared: ClassValue;
  annotations: Annotation[];
}

/** A method of a controller, with its own annotations and then those of the methods that it overrides. */
export interface Action {
  method: Member;
  annotations: Annotation[];
}

/** A route of an action. `paths` is one path or a list. With no `methods`, it takes all. */
export interface Mapping {
  methods: Value[];
  paths: Value;
}

/** What one framework's annotations mean. */
export interface ControllerRules {
  framework: string;
  /** The prefix of a class, or a list of them: "" if it has none, and undefined if it is no controller. */
  prefixes(controller: Controller): Value;
  mappings(action: Action, controller: Controller): Mapping[];
  /** The class to which an action hands all requests under its paths, if it does. */
  delegate?(action: Action): { to: ClassValue; paths: Value } | undefined;
  /** What the whole application is served under, if anything. */
  root?(controller: Controller): Value;
  /** Where the code gives that. Otherwise a gap about it is at its first controller. */
  rootSite?(controller: Controller): Site | undefined;
  /** Rewrites a path once it is joined to its prefix: tokens, placeholders. */
  expand?(path: string, action: Action, controller: Controller): string;
  /** The names of the annotations that guard a route. */
  guards: RegExp;
  /** The names of the libraries' types whose subclasses guard a route, whatever those are called. */
  guardBases?: RegExp;
  /** An annotation that lets anybody in, and the names of the guards and bases that it lifts. */
  lifting?: { name: string; lifts: RegExp };
  /** The names of the bases from outside the project that may declare routes, such as generated interfaces. */
  routedBases?: RegExp;
}

/** A parameter is known even if its pattern is not: `{ref:…}` is `{ref}`. Spaces around its name mean nothing. */
function withoutUnknownPatterns(path: string): string {
  return path
    .replace(/\{ *(\w+) *(?:(:) *|(?=\}))/g, "{$1$2")
    .replace(/\{(\w+):[^{}]*\}/g, (whole, name) => (whole.includes(HOLE) ? `{${name}}` : whole));
}

function guardsAmong(annotations: readonly Annotation[], { guards, guardBases, lifting }: ControllerRules): CodeRef[] {
  const lifts = annotations.some(({ name }) => name === lifting?.name) ? lifting?.lifts : undefined;
  return annotations.flatMap(({ name, declared, site }) => {
    const bases = declared ? externalBases(declared).map((base) => base.name) : [];
    const isGuard = guards.test(name) || bases.some((base) => guardBases?.test(base));
    return isGuard && ![name, ...bases].some((each) => lifts?.test(each)) ? { name, ...site } : [];
  });
}

/** States the routes of a controller. `above` has the controllers that delegate to it. */
function addActions(
  router: Router,
  rules: ControllerRules,
  controller: Controller,
  prefixes: Value,
  above: readonly Controller[] = [],
): void {
  const { machine } = router.graph;
  const path = [...above, controller];
  for (const chain of methodsOf(controller.declared)) {
    if (machine.fuel < 0) return;
    const [method] = chain;
    const action = { method, annotations: chain.flatMap((each) => annotationsOf(machine, ...each)) };
    const under = (bases: Value, paths: Value): Value => {
      const joined = pathsOf(bases).flatMap((base) =>
        pathsOf(paths).map((each) => withoutUnknownPatterns(joinPaths(base, each))),
      );
      return listOf(joined.map((each) => rules.expand?.(each, action, controller) ?? each));
    };
    const handler = memberRef(...method);
    const code = handled(
      handler,
      guardsAmong(
        [...path, action].flatMap((each) => each.annotations),
        rules,
      ),
    );
    for (const { methods, paths } of rules.mappings(action, controller))
      router.add(
        methods.length > 0 ? listOf(methods) : "ALL",
        under(prefixes, paths),
        { file: handler.file, line: handler.line },
        code,
      );
    const next = rules.delegate?.(action);
    if (next && !path.some(({ declared }) => declared === next.to))
      addActions(router, rules, controllerOf(machine, next.to), under(prefixes, next.paths), path);
  }
}

function controllerOf(machine: Machine, declared: ClassValue): Controller {
  return { declared, annotations: inheritedAnnotations(machine, declared) };
}

/** States the routes of every controller among the classes that have been declared. Call it from `finish`. */
export function readControllers(graph: RouterGraph, rules: ControllerRules): void {
  const { machine } = graph;
  const dialect: Dialect = { framework: rules.framework, join: joinPaths };
  const rootSites = new Map<string, Site>();
  eachClass(machine, (declared) => {
    const controller = controllerOf(machine, declared);
    const prefixes = rules.prefixes(controller);
    if (prefixes === undefined) return;
    const site = siteOf(declared);
    const root = rules.root?.(controller);
    const rootSite = rules.rootSite?.(controller) ?? rootSites.get(String(pathsOf(root))) ?? site;
    rootSites.set(String(pathsOf(root)), rootSite);
    addActions(new Router(graph, dialect, site, "app").under(root, rootSite), rules, controller, prefixes);
    for (const base of declared.bases) {
      if (is("external", base) && rules.routedBases?.test(base.name))
        noteGap(
          machine,
          site,
          `${base.name} is not among the project's files: the routes that it declares are missing`,
        );
    }
  });
}
