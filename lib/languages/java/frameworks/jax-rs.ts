// JAX-RS, as in Jersey, RESTEasy, Quarkus and Dropwizard: resources and their sub-resources.

import {
  type Action,
  type Annotation,
  annotationsOf,
  type Call,
  type ClassValue,
  type ControllerRules,
  either,
  evaluate,
  externalBases,
  type Framework,
  fromClasses,
  heldType,
  is,
  isAbstract,
  isFrom,
  joinPaths,
  lineageOf,
  type Machine,
  mainArgument,
  noteGap,
  type Reader,
  type RouterGraph,
  readControllers,
  replaceable,
  siteOf,
  textOf,
  UNKNOWN,
  type Value,
} from "../../../analysis/index.ts";
import { baseOf, dirOf, isWithin } from "../../../base/files/paths.ts";
import { HTTP_METHODS } from "../../../model/routing-names.ts";
import { moduleOf, settingsOf } from "./settings.ts";

const PACKAGES = /^(?:javax|jakarta)\.ws\.rs(?:\.(?:Path|ApplicationPath|[A-Z]+))?$/;
const DROPWIZARD = /^io\.dropwizard(?:\.core)?\.Application$/;

/** The value of an annotation: undefined if there is none. */
function argumentNamed(name: string, annotations: readonly Annotation[]): Value {
  const found = annotations.find((each) => each.name === name && isFrom(/\.ws\.rs\./, each));
  return found && (mainArgument(found, "value") ?? "");
}

function methodOf({ annotations }: Action): Value {
  const verb = annotations.find(
    (each) => HTTP_METHODS.some((method) => method === each.name) && !each.from?.startsWith("retrofit"),
  );
  return verb?.name ?? argumentNamed("HttpMethod", annotations);
}

/** The class that a method returns, if it locates a sub-resource. */
function locatedBy(machine: Machine, action: Action): ClassValue | undefined {
  const [owner, { type, line }] = action.method;
  if (methodOf(action) !== undefined || argumentNamed("Path", action.annotations) === undefined) return undefined;
  const returned = evaluate(machine, owner.scope, ["id", heldType(type)]);
  if (is("class", returned)) return returned;
  noteGap(
    machine,
    { file: owner.scope.file, line },
    "the class of this sub-resource is not known: its routes are missing",
  );
  return undefined;
}

/** The path under which the resources of a module are served. */
interface Application {
  module: string;
  path: string;
}

function applicationAt({ args, keywords, site }: Call): Application {
  return { module: moduleOf(site.file), path: textOf(args[0] ?? keywords.get("value")).replace(/\/?\*$/, "") };
}

/** Of several applications, the one whose path ends with a folder of the file, or else the one above the others. */
function pathAmong(paths: readonly string[], file: string): Value {
  if (paths.length < 2) return paths[0] ?? "";
  const named = paths.filter((path) => dirOf(file).split("/").includes(baseOf(path)));
  const isAbove = (path: string): boolean => paths.every((other) => isWithin(path, other));
  const likely = named.filter((path) => !isAbove(path));
  return replaceable(either(likely.length > 0 ? likely : paths.filter(isAbove)) ?? UNKNOWN);
}

function rulesOf(machine: Machine, configured: readonly Call[]): ControllerRules {
  const settings = settingsOf(machine);
  const annotated = fromClasses(machine, (declared) =>
    annotationsOf(machine, declared).filter(({ name }) => name === "ApplicationPath"),
  );
  const applications = [...annotated, ...configured].map(applicationAt);
  const concrete = machine.classes.filter((each) => !isAbstract(each));
  return {
    framework: "jax-rs",
    prefixes({ declared, annotations }) {
      if (annotations.some(({ name }) => name === "RegisterRestClient")) return undefined;
      return isAbstract(declared) ? undefined : argumentNamed("Path", annotations);
    },
    mappings: (action) =>
      methodOf(action) === undefined
        ? []
        : [{ methods: [methodOf(action)], paths: argumentNamed("Path", action.annotations) }],
    delegate(action) {
      const located = locatedBy(machine, action);
      if (!located) return undefined;
      const [only, other] = isAbstract(located) ? concrete.filter((each) => lineageOf(each).includes(located)) : [];
      return { to: only && !other ? only : located, paths: argumentNamed("Path", action.annotations) };
    },
    root({ declared: { scope } }) {
      const own = applications.filter(({ module }) => module === moduleOf(scope.file));
      const paths = new Set((own.length > 0 ? own : applications).map(({ path }) => path));
      const context = settings.get(scope.file, "quarkus.http.root-path", "server.servlet.context-path");
      const given = settings.get(
        scope.file,
        "quarkus.rest.path",
        "quarkus.resteasy.path",
        "quarkus.resteasy-reactive.path",
        "spring.jersey.application-path",
      );
      return joinPaths(context, given || textOf(pathAmong([...paths], scope.file)));
    },
    guards: /^(?:RolesAllowed|DenyAll|Authenticated|PermissionsAllowed|Requires[A-Z]\w+)$/,
    routedBases: /Api$/,
  };
}

/** Dropwizard is given its settings file on the command line, so any YAML file could be it. */
function noteDropwizard(machine: Machine): void {
  const reason = "the rootPath and applicationContextPath of Dropwizard's YAML are not read: URLs may lack a prefix";
  for (const declared of machine.classes)
    if (externalBases(declared).some((base) => DROPWIZARD.test(base.package)))
      noteGap(machine, siteOf(declared), reason);
}

function reader(graph: RouterGraph): Reader {
  const configured: Call[] = [];
  return {
    call({ name }, call) {
      if (name === "ApplicationPath") configured.push(call);
      return undefined;
    },
    finish() {
      noteDropwizard(graph.machine);
      readControllers(graph, rulesOf(graph.machine, configured));
    },
  };
}

/** JAX-RS. */
export const jaxRs: Framework = {
  id: "jax-rs",
  provides: "routes",
  packages: new RegExp(`${PACKAGES.source}|${DROPWIZARD.source}`),
  urlSyntax: { parameters: ["{id:regex}"] },
  evaluate: reader,
};
