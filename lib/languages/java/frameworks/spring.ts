// Spring MVC and WebFlux: annotated controllers, under the application's context path.
import {
  type Annotation,
  type Call,
  type Controller,
  type ControllerRules,
  constantNames,
  type Framework,
  flatten,
  is,
  isAbstract,
  isFrom,
  joinPaths,
  lineageOf,
  mainArgument,
  noteGap,
  notesOf,
  plain,
  type Reader,
  type RouterGraph,
  readControllers,
  textOf,
  type Value,
} from "../../../analysis/index.ts";
import { moduleOf, type Settings, settingsOf } from "./settings.ts";

const PACKAGES = /^org\.springframework\.(?:web\.(?:bind|service)\.annotation|stereotype(?:\.Controller)?$)/;
const VERBS = ["Get", "Post", "Put", "Patch", "Delete"];
const MAPPINGS = ["RequestMapping", "HttpExchange", ...VERBS.flatMap((verb) => [`${verb}Mapping`, `${verb}Exchange`])];

function mappingAmong(annotations: readonly Annotation[]): Annotation | undefined {
  return annotations.find((each) => MAPPINGS.includes(each.name) && isFrom(PACKAGES, each));
}

function pathsOf(mapping: Annotation | undefined): Value {
  const paths = mainArgument(mapping, "value", "path", "url") ?? "";
  return is("list", paths) && paths.items.length === 0 ? "" : paths;
}

/** The HTTP methods that a mapping names. */
function methodsOf(mapping: Annotation | undefined): Value[] {
  const verb = VERBS.find((each) => mapping?.name.startsWith(each));
  return verb ? [verb] : constantNames(mapping?.keywords.get("method"));
}

/** Whether a call of `addPathPrefix` covers a controller: it has every annotation or base that is named, and lies in a package. */
function covers({ args: [, types, packages] }: Call, { declared, annotations }: Controller): boolean {
  const names = [...annotations, ...lineageOf(declared).map(({ code }) => code)].map(({ name }) => name);
  const folders = flatten(packages).map((each) => `/${textOf(each).replaceAll(".", "/")}`);
  const isIn = folders.length === 0 || folders.some((folder) => declared.scope.file.includes(folder));
  return isIn && flatten(types).every((type) => names.includes(textOf(type)));
}

function rulesOf(settings: Settings, prefixes: readonly Call[]): ControllerRules {
  return {
    framework: "spring",
    prefixes({ declared, annotations }) {
      const isController = annotations.some(
        ({ name }) => name === "RestController" || name === "Controller" || name === "RequestMapping",
      );
      const isClient =
        annotations.some(({ name }) => name === "FeignClient") &&
        !annotations.some(({ name }) => name.endsWith("Controller"));
      return isController && !isClient && !isAbstract(declared) ? pathsOf(mappingAmong(annotations)) : undefined;
    },
    mappings({ annotations }, controller) {
      const mapping = mappingAmong(annotations);
      const methods = [...methodsOf(mapping), ...methodsOf(mappingAmong(controller.annotations))];
      return mapping ? [{ methods, paths: pathsOf(mapping) }] : [];
    },
    root(controller) {
      const { scope } = controller.declared;
      const context = settings.get(
        scope.file,
        "server.servlet.context-path",
        "server.context-path",
        "spring.webflux.base-path",
      );
      // A module with settings of its own is an application, and is configured by no other.
      const applies = ({ site }: Call): boolean =>
        moduleOf(site.file) === moduleOf(scope.file) || !settings.areOwn(site.file) || !settings.areOwn(scope.file);
      const added = prefixes.find((call) => applies(call) && covers(call, controller))?.args[0] ?? "";
      return [settings.get(scope.file, "spring.mvc.servlet.path"), settings.fill(scope.file, textOf(added))].reduce(
        joinPaths,
        context,
      );
    },
    expand(path, _, { declared }) {
      const filled = settings.fill(declared.scope.file, path);
      return notesOf(filled) + plain(filled).replaceAll("//", "/");
    },
    guards: /^(?:(?:Pre|Post)Authorize|Secured|RolesAllowed|DenyAll|Requires[A-Z]\w+|SaCheck\w+)$/,
    routedBases: /Api$/,
  };
}

function reader(graph: RouterGraph): Reader {
  const prefixes: Call[] = [];
  return {
    call({ name }, call) {
      if (name !== "addPathPrefix") return undefined;
      if (is("list", call.args[1])) prefixes.push(call);
      else
        noteGap(
          graph.machine,
          call.site,
          "which controllers get this prefix is known only at run time: their URLs lack it",
        );
      return undefined;
    },
    finish: () => readControllers(graph, rulesOf(settingsOf(graph.machine), prefixes)),
  };
}

/** Spring. */
export const spring: Framework = {
  id: "spring",
  provides: "routes",
  packages: PACKAGES,
  urlSyntax: { parameters: ["{id:regex}"], starIsOneSegment: true },
  evaluate: reader,
};
