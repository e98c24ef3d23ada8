// Symfony's routes: the attributes of controllers and the entries of route files, under the prefixes of their imports.
import {
  type Annotation,
  annotationsOf,
  bounded,
  type ControllerRules,
  constantNames,
  externalBases,
  type Framework,
  flatten,
  functionOf,
  HOLE,
  handled,
  is,
  isAbstract,
  joinPaths,
  listOf,
  type Machine,
  type Member,
  mainArgument,
  nameOf,
  type Reader,
  Router,
  type RouterGraph,
  readControllers,
  type Value,
} from "../../../../analysis/index.ts";
import { actionRef, classNamed, methodNamed } from "../actions.ts";
import { configurator, type Entry, textsOf, writtenEntries } from "./entries.ts";
import { type Placement, place } from "./imports.ts";
import { type Placeholders, placeholdersIn, withPlaceholders } from "./placeholders.ts";

const ROUTE = /^(?:Symfony\\Component\\Routing\\(?:Annotation|Attribute)|Sensio\\.*\\Configuration)\\Route$/;
const REST = /^FOS\\RestBundle\\Controller\\Annotations(?:\\(Route|Get|Post|Put|Patch|Delete|Head|Options))?$/;
const GUARDS = /^(?:IsGranted|Security|IsCsrfTokenValid)$/;

function isRoute({ from = "", declared }: Annotation): boolean {
  const names = declared ? externalBases(declared).map((base) => base.package) : [from];
  return names.some((name) => ROUTE.test(name) || REST.exec(name)?.[1] !== undefined);
}

/** The methods in `["GET", Request::METHOD_POST]` or `"GET|POST"`. */
function methodsIn(value: Value): Value[] {
  return constantNames(value).flatMap((each): Value[] =>
    typeof each === "string" ? each.replace("METHOD_", "").split("|") : [each],
  );
}

/** A parameter of the container, if the files of services give it one path. */
function parameterNamed({ sources, programOf }: Machine, name: string): string {
  const bindings = sources.matching(/(?:^|\/)config\/services\.ya?ml$/).flatMap(({ path }) => programOf(path));
  const [value, other] = new Set(bindings.flatMap(([, key, path]) => (key === name ? String(path) : [])));
  return value === undefined || other !== undefined ? HOLE : value;
}

/** A whole path, with its parameters filled in and its placeholders spelt as the map does. */
function urlOf(machine: Machine, prefix: string, path: string, placeholders: Placeholders): string {
  const whole = joinPaths(prefix, path || "/")
    .replace(/%([\w.()-]+)%/g, (_, name) => parameterNamed(machine, name))
    .replaceAll("//", "/");
  return withPlaceholders(whole, placeholders);
}

/** The parameters of an action that have a default, which the placeholder of that name takes. */
function defaultedIn([, member]: Member): string[] {
  return (functionOf(member)?.body ?? []).flatMap(([kind, name, value]) =>
    kind === "let" && Array.isArray(value) && value[1] === "default" ? name.slice(1) : [],
  );
}

function controllerRules(machine: Machine, { prefixesOf }: Placement): ControllerRules {
  return {
    framework: "symfony",
    prefixes: ({ declared }) => (isAbstract(declared) ? undefined : ""),
    // Neither a class nor a method inherits the attributes of what it replaces.
    mappings({ method }, { declared }) {
      const own = annotationsOf(machine, ...method).filter(isRoute);
      const outer = annotationsOf(machine, declared).filter(isRoute);
      const isInvoked = method[1].name === "__invoke" && own.length === 0;
      const shared = isInvoked ? undefined : outer[0];
      return (isInvoked ? outer : own).map((route) => {
        const verb = REST.exec(route.from ?? "")?.[1]?.replace("Route", "") || undefined;
        const methods = [verb, shared?.keywords.get("methods"), route.keywords.get("methods")].flatMap(methodsIn);
        const [heads = [], tails = []] = [shared, route].map((each) => mainArgument(each, "path") ?? "").map(textsOf);
        const placeholders = placeholdersIn(machine, [shared?.keywords, route.keywords], defaultedIn(method));
        const byLocale = heads.length > 1 && heads.length === tails.length;
        const paths = heads.flatMap((head, at) =>
          (byLocale ? tails.slice(at, at + 1) : tails).map((tail) => head + tail),
        );
        const urlsUnder = (prefix: string): string[] => paths.map((path) => urlOf(machine, prefix, path, placeholders));
        return { methods, paths: listOf(prefixesOf(declared.scope.file).flatMap(urlsUnder)) };
      });
    },
    guards: GUARDS,
  };
}

function addEntry(graph: RouterGraph, { fields, site }: Entry, prefixes: readonly string[]): void {
  const { machine } = graph;
  const [first, second] = flatten(fields.get("controller"));
  const [name = first, method = nameOf(second)] = nameOf(first)?.split(/::?/) ?? [];
  const type = classNamed(machine, name, site.file);
  const action = is("class", type) ? methodNamed(type, method ?? "__invoke") : undefined;
  const annotations =
    is("class", type) && action ? [...annotationsOf(machine, type), ...annotationsOf(machine, ...action)] : [];
  const guards = annotations
    .filter((each) => GUARDS.test(each.name))
    .map((each) => ({ name: each.name, ...each.site }));
  const methods = methodsIn(fields.get("methods"));
  const paths = prefixes.flatMap((prefix) =>
    textsOf(fields.get("path")).map((path) => urlOf(machine, prefix, path, placeholdersIn(machine, [fields]))),
  );
  const router = new Router(graph, { framework: "symfony", join: joinPaths }, site, "app");
  router.add(
    methods.length > 0 ? listOf(methods) : "ALL",
    listOf(paths),
    site,
    handled(actionRef(type, method, site), guards),
  );
}

function reader(graph: RouterGraph): Reader {
  const { machine } = graph;
  const entries = new Map<string, Entry[]>();
  return {
    parameter: {
      types: /RoutingConfigurator$/,
      names: /^\$routes$/,
      make({ file }) {
        const own = entries.get(file) ?? [];
        entries.set(file, own);
        return configurator(own);
      },
    },
    finish() {
      for (const { path, outline } of machine.sources.having("frameworks"))
        if (outline.frameworks?.includes("symfony") && !path.endsWith(".php") && machine.instances.has(path))
          entries.set(path, writtenEntries(machine, path));
      const placement = place(machine, entries);
      for (const [entry, prefixes] of placement.routes)
        bounded(machine, entry.site.file, () => addEntry(graph, entry, prefixes));
      readControllers(graph, controllerRules(machine, placement));
    },
  };
}

/** Symfony. */
export const symfony: Framework = {
  id: "symfony",
  provides: "routes",
  packages: new RegExp(`${ROUTE.source}|${REST.source}|\\\\RoutingConfigurator$`),
  urlSyntax: { parameters: ["{id:regex}"] },
  evaluate: reader,
};
