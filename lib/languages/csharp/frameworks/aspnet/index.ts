// ASP.NET: minimal APIs and controllers.
import type { Framework, Reader, RouterGraph, Value } from "../../../../analysis/index.ts";
import { HOLE, is, optionsOf, readControllers } from "../../../../analysis/index.ts";
import type { Site } from "../../../../model/project-map.ts";
import { finishCalls } from "../../semantics/reflection.ts";
import { controllerRules, type Settings } from "./controllers.ts";
import { Endpoints, Group, groupOf } from "./endpoints.ts";

const MAPPING = /^Map(?:Get|Post|Put|Patch|Delete|Methods|Group|Hub|HealthChecks|Carter|Controllers|\w*Route)\(\)$/;
const CONTROLLER = /Controller(?:Base)?$|^(?:Route|Http(?:Get|Post|Put|Patch|Delete)|ApiController)Attribute$/;
const SETUP =
  /^(?:%endpoints|%option|WebApplication|LowercaseUrls|DefaultApiVersion|RouteTokenTransformerConvention|\w*Prefix\w*Convention|(?:Use|Add)\w*RoutePrefix\(\)|Use(?:Mvc\w*|Endpoints)\(\))$/;

function reader(graph: RouterGraph): Reader {
  const endpoints = new Endpoints(graph);
  const settings: Settings = {
    conventions: endpoints.conventions,
    mounts: endpoints.mounts,
    options: [],
  };
  /** What stands for a builder that was not seen to be made. It is most likely the application itself. */
  const standIn = (site: Site, type: string): Value => {
    const group = new Group(type.endsWith("GroupBuilder") ? HOLE : "");
    if (!/(?:WebApplication|IApplicationBuilder|IRouteBuilder|GroupBuilder)$/.test(type)) group.assumedAt = site;
    return endpoints.handle(group);
  };
  return {
    call({ name, parent, instance, package: from }, call) {
      const [given] = call.args;
      if (name === "%endpoints") {
        const isKnown = optionsOf(given).some((each) => groupOf(each) || is("class", each) || is("table", each));
        return isKnown ? given : standIn(call.site, "");
      }
      if (name === "%option") return settings.options.push(call);
      const makesApp =
        from === "WebApplication" && !instance && (name === "Build" || (name === "Create" && !parent?.parent));
      return makesApp ? standIn(call.site, from) : undefined;
    },
    parameter: {
      types: /(?:RouteBuilder|RouteGroupBuilder|WebApplication|IApplicationBuilder)$/,
      names: /^(?:endpoints|routes)$/,
      make: standIn,
    },
    finish() {
      finishCalls(graph.machine);
      endpoints.settle();
      readControllers(graph, controllerRules(graph.machine, settings));
    },
  };
}

/** ASP.NET. */
export const aspnet: Framework = {
  id: "aspnet",
  provides: "routes",
  packages: new RegExp([MAPPING, CONTROLLER, SETUP].map(({ source }) => source).join("|")),
  urlSyntax: { parameters: ["{id:type}"], ignoresCase: true, headNeedsOwnRoute: true },
  evaluate: reader,
};
