// Controllers: their templates, inherited or from the project's own attributes, with tokens and versions filled in.
import {
  type Action,
  type Annotation,
  annotationsOf,
  assumed,
  type Call,
  type Controller,
  type ControllerRules,
  constantNames,
  externalBases,
  flatten,
  hasModifier,
  is,
  joinPaths,
  lineageOf,
  listOf,
  type Machine,
  type Mapping,
  mainArgument,
  memberOf,
  nameOf,
  noteGap,
  REPLACEABLE,
  replaceable,
  siteOf,
  textOf,
  type Value,
} from "../../../../analysis/index.ts";
import type { Site } from "../../../../model/project-map.ts";
import type { OptionName } from "../../lower/settings.ts";
import { projectsOf } from "../../projects.ts";
import { BASE_ARGUMENTS } from "../../semantics/index.ts";
import { instanceOf, isWhole, kindsOf, ofKind } from "../attributes.ts";
import { type Convention, type RouteValues, urlsOf } from "./conventions.ts";
import { AUTHORIZES, FILTERS } from "./guards.ts";
import { atVersions, versionFrom } from "./versions.ts";

/** What the code that starts an application says about all its controllers. */
export interface Settings {
  conventions: Convention[];
  /** Where `MapControllers` is called. */
  mounts: { prefix: string; site: Site }[];
  /** Each has an option's name and its value. */
  options: Call[];
}

/** What one attribute says of a route. */
interface Template {
  path: string | undefined;
  methods: Value[];
}

const BUILT_IN = /^(?:Route|RoutePrefix|AcceptVerbs|Http(Get|Post|Put|Patch|Delete|Head|Options))$/;
const CONTROLLER_BASE = /Controller(?:Base)?$|^EndpointBase|^With(?:out)?(?:Action)?Result$/;

function templateOf(path: Value, methods: Value): Template {
  return { path: path === undefined ? path : textOf(path), methods: constantNames(methods) };
}

/** What the framework's attribute is given: by the code, or by the constructor of the project's own subclass of it. */
function argumentsOf(machine: Machine, given: Annotation): Value[] {
  const instance = given.declared && instanceOf(machine, given.declared, given);
  return is("table", instance) ? flatten(instance.fields.get(BASE_ARGUMENTS)) : given.args;
}

/** What an attribute says. The project's own may inherit from the framework's, or compute its template itself. */
function templatesOf(machine: Machine, given: Annotation): Template[] {
  const kinds = kindsOf(given);
  const [kind, verb] = kinds.flatMap((each) => BUILT_IN.exec(each) ?? []);
  if (kind === undefined && !kinds.includes("IRouteTemplateProvider")) return [];
  if (kind === undefined) {
    const instance = given.declared && instanceOf(machine, given.declared, given);
    const methods = kinds.includes("IActionHttpMethodProvider")
      ? memberOf(machine, instance, "HttpMethods")
      : undefined;
    return [templateOf(given.keywords.get("Template") ?? memberOf(machine, instance, "Template"), methods)];
  }
  const args = argumentsOf(machine, given);
  if (kind === "AcceptVerbs") return [templateOf(given.keywords.get("Route"), listOf(args))];
  return [templateOf(args[0] ?? given.keywords.get("template"), verb)];
}

/** One entry for each route of an action. An attribute with no template gives its method to those that have none. */
function selectorsOf(templates: readonly Template[]): Template[] {
  const shared = templates.filter(({ path }) => path === undefined).flatMap(({ methods }) => methods);
  const routed = templates.filter(({ path }) => path !== undefined);
  const selectors = routed.map(({ path, methods }) => ({ path, methods: methods.length > 0 ? methods : shared }));
  const isTaken = routed.some(({ methods }) => methods.length === 0);
  return routed.length === 0 || (shared.length > 0 && !isTaken)
    ? [...selectors, { path: undefined, methods: shared }]
    : selectors;
}

function isController(machine: Machine, { declared, annotations }: Controller): boolean {
  const isMarked = ["Controller", "ApiController"].some((kind) => ofKind(annotations, kind).length > 0);
  const inherits = externalBases(declared).some(({ name }) => CONTROLLER_BASE.test(name));
  const isNamed = declared.code.name.endsWith("Controller");
  if (!isWhole(machine, declared) || ofKind(annotations, "NonController").length > 0) return false;
  // One part of a partial class may say `public` for all.
  const parts = hasModifier(declared.code, "partial") ? lineageOf(declared) : [declared];
  const isPublic = parts.some(({ code }) => code.name === declared.code.name && hasModifier(code, "public"));
  const isConcrete = !hasModifier(declared.code, "abstract", "interface", "generic", "static", "nested");
  return (isMarked || inherits || isNamed) && isPublic && isConcrete;
}

function isAction({ method: [owner, member], annotations }: Action): boolean {
  const isOwn = !hasModifier(member, "static", "generic") && !/^(?:constructor|Dispose|OnAction\w+)$/.test(member.name);
  const isPublic = hasModifier(member, "public") && !hasModifier(owner.code, "interface");
  return isOwn && isPublic && ofKind(annotations, "NonAction").length === 0;
}

function routeValuesOf({ method: [, member], annotations }: Action, controller: Controller): RouteValues {
  const all = [...annotations, ...controller.annotations];
  const named = (kind: string): string | undefined => nameOf(mainArgument(ofKind(all, kind)[0]));
  return {
    area: named("Area"),
    controller: named("ControllerName") ?? controller.declared.code.name.replace(/Controller$/, ""),
    action: named("ActionName") ?? member.name.replace(/(?<=.)Async$/, ""),
  };
}

function versionsOf(machine: Machine, action: Action, controller: Controller, byDefault: Value): string[] {
  const choices = [
    ofKind(action.annotations, "MapToApiVersion"),
    ofKind(action.annotations, "ApiVersion"),
    ofKind(controller.annotations, "ApiVersion"),
  ];
  const declared = choices.find(({ length }) => length > 0);
  if (declared) return declared.flatMap((given) => versionFrom(argumentsOf(machine, given)));
  const isNeutral = ofKind([...action.annotations, ...controller.annotations], "ApiVersionNeutral").length > 0;
  return isNeutral ? [] : versionFrom([byDefault]);
}

/** A token's value after the application's transformer, which is known only by its name. */
function transformed(value: string, transformer: Value): string {
  if (!transformer) return value;
  const isKebab = /slug|kebab|dash|hyphen|spinal/i.test(textOf(transformer));
  return isKebab ? value.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase() : assumed(value, REPLACEABLE);
}

/** The rules for controllers. */
export function controllerRules(machine: Machine, settings: Settings): ControllerRules {
  const { reaches } = projectsOf(machine.sources);
  const inForce = <Setting extends { site: Site }>(
    all: readonly Setting[],
    { declared: { scope } }: Controller,
  ): Setting[] => all.filter(({ site }) => reaches(site.file, scope.file) || reaches(scope.file, site.file));

  const option = (name: OptionName, controller: Controller): Value =>
    inForce(settings.options, controller).find(({ args }) => args[0] === name && !is("unknown", args[1]))?.args[1];

  /** A class or a method that has templates hides those of what it inherits from. */
  const nearest = (levels: readonly Annotation[][]): Template[] =>
    levels.map((each) => each.flatMap((given) => templatesOf(machine, given))).find(({ length }) => length > 0) ?? [];

  const prefixes = new Map<Controller, string[]>();
  const mappings = (action: Action, controller: Controller): Mapping[] => {
    if (!isAction(action)) return [];
    const values = routeValuesOf(action, controller);
    const transformer = option("transformer", controller);
    const finished = (path: string): string[] => {
      const filled = path
        .replace(/\/$/, "")
        .replace(/\[(area|controller|action)\]/gi, (_, token) =>
          transformed(values[token.toLowerCase() as keyof RouteValues] ?? "", transformer),
        );
      const lowered = filled.replace(/\{[^/]*\}|[A-Z]+/g, (part) => (part.startsWith("{") ? part : part.toLowerCase()));
      return atVersions(
        option("lowercase", controller) ? lowered : filled,
        versionsOf(machine, action, controller, option("version", controller)),
      );
    };
    const bases = prefixes.get(controller) ?? [];
    const templates = nearest([annotationsOf(machine, ...action.method), action.annotations]);
    const isMapped = templates.length > 0;
    const pathsOf = (path: string | undefined): string[] => {
      if (path !== undefined && (/^~?\//.test(path) || bases.length === 0)) return [path.replace(/^~/, "")];
      if (bases.length > 0) return bases.map((base) => joinPaths(base, path ?? ""));
      const conventions = inForce(settings.conventions, controller);
      if (conventions.length === 0 && isMapped)
        noteGap(
          machine,
          siteOf(controller.declared),
          "no conventional route was found for the actions that have no template",
        );
      return conventions.flatMap((each) => urlsOf(each, values));
    };
    return selectorsOf(templates).map(({ path, methods }) => ({
      methods,
      paths: listOf(pathsOf(path).flatMap(finished)),
    }));
  };

  return {
    framework: "aspnet",
    prefixes(controller) {
      if (!isController(machine, controller)) return undefined;
      const templates = nearest(lineageOf(controller.declared).map((owner) => annotationsOf(machine, owner)));
      const own = templates.flatMap(({ path }) => path ?? []);
      const common = option("prefix", controller);
      const under = (path: string): string =>
        common === undefined || /^~?\//.test(path)
          ? path.replace(/^~/, "")
          : joinPaths(textOf(replaceable(common)), path);
      prefixes.set(controller, (own.length === 0 && common !== undefined ? [""] : own).map(under));
      return "";
    },
    mappings,
    rootSite: (controller) => inForce(settings.mounts, controller)[0]?.site,
    root(controller) {
      const roots = inForce(settings.mounts, controller).map(({ prefix }) => prefix);
      return roots.length > 0 ? listOf(roots) : "";
    },
    guards: /Authoriz|Authenticat|Permission|^Require|^Validate\w*Token|^(?:Service|Type)Filter/,
    guardBases: new RegExp(`${AUTHORIZES.source}|${FILTERS.source}`),
    lifting: { name: "AllowAnonymous", lifts: AUTHORIZES },
  };
}
