// Spring MVC and WebFlux: annotated controllers, under the application's context path.
import type { RouterGraph } from "../../evaluate/routers/graph.ts";
import { flatten, is, listOf, type Value } from "../../evaluate/values.ts";
import type { Framework, Reader } from "../framework.ts";
import { type Annotation, hasModifier, isFrom, mainArgument } from "../shared/annotations.ts";
import { type ControllerRules, joinPaths, readControllers } from "../shared/controllers.ts";
import { type Settings, settingsOf } from "./settings.ts";

const PACKAGES = /^org\.springframework\.(?:web\.bind\.annotation|stereotype(?:\.Controller)?$)/;
const MAPPINGS = ["Request", "Get", "Post", "Put", "Patch", "Delete"].map((name) => `${name}Mapping`);

function mappingAmong(annotations: readonly Annotation[]): Annotation | undefined {
  return annotations.find((each) => MAPPINGS.includes(each.name) && isFrom(PACKAGES, each));
}

function pathsOf(mapping: Annotation | undefined): Value {
  const paths = mainArgument(mapping, "value", "path") ?? "";
  return is("list", paths) && paths.items.length === 0 ? "" : paths;
}

/** The HTTP methods that a mapping names. */
function methodsOf(mapping: Annotation | undefined): Value[] {
  if (mapping && mapping.name !== "RequestMapping") return [mapping.name.replace("Mapping", "")];
  return flatten(mapping?.keywords.get("method")).flatMap((each) => (is("external", each) ? each.name : (each ?? [])));
}

function rulesOf(settings: Settings): ControllerRules {
  return {
    framework: "spring",
    prefixes({ declared, annotations }) {
      const isController = annotations.some(
        ({ name }) => name === "RestController" || name === "Controller" || name === "RequestMapping",
      );
      const isClient =
        annotations.some(({ name }) => name === "FeignClient") &&
        !annotations.some(({ name }) => name.endsWith("Controller"));
      return isController && !isClient && !hasModifier(declared.code, "abstract", "interface")
        ? pathsOf(mappingAmong(annotations))
        : undefined;
    },
    mappings({ annotations }, controller) {
      const mapping = mappingAmong(annotations);
      const methods = [...methodsOf(mapping), ...methodsOf(mappingAmong(controller.annotations))];
      return mapping ? [{ methods: methods.length > 0 ? listOf(methods) : "ALL", paths: pathsOf(mapping) }] : [];
    },
    root({ declared: { scope } }) {
      const context = settings.get(
        scope.file,
        "server.servlet.context-path",
        "server.context-path",
        "spring.webflux.base-path",
      );
      return joinPaths(context, settings.get(scope.file, "spring.mvc.servlet.path"));
    },
    expand: (path, _, { declared }) => settings.fill(declared.scope.file, path),
    guards: /^(?:(?:Pre|Post)Authorize|Secured|RolesAllowed|DenyAll|Requires[A-Z]\w+|SaCheck\w+)$/,
    routedBases: /Api$/,
  };
}

function reader(graph: RouterGraph): Reader {
  return {
    finish() {
      readControllers(graph, rulesOf(settingsOf(graph.machine)));
      return [];
    },
  };
}

/** Spring. */
export const spring: Framework = {
  id: "spring",
  provides: "routes",
  packages: PACKAGES,
  wiringCalls: MAPPINGS,
  urlSyntax: { parameters: ["{id:regex}"], starIsOneSegment: true },
  evaluate: reader,
};
