// Django: URL patterns, models and management commands, with REST framework, django-ninja and Channels.

import type {
  Call,
  ClassValue,
  External,
  Framework,
  Machine,
  Reader,
  RouterGraph,
  Value,
} from "../../../../analysis/index.ts";
import { argumentOf, fromClasses, handled, listOf, pathsOf, spellingOf, UNKNOWN } from "../../../../analysis/index.ts";
import type { Findings } from "../../../../model/project-map.ts";
import { tests } from "../../tests.ts";
import { givenAs } from "../shared/handlers.ts";
import { modelOf } from "./models.ts";
import { ninjaRouters } from "./ninja.ts";
import { addEndpoints, Patterns } from "./patterns.ts";
import { readablePaths } from "./regex.ts";
import { restRouters } from "./rest-framework.ts";
import { withVersions } from "./settings.ts";
import { endpointsOf } from "./views.ts";

const COMMAND_FILE = /(?:^|\/)management\/commands\/([^_/][^/]*)\.py$/;

function reader(graph: RouterGraph): Reader {
  const { machine } = graph;
  const patterns = new Patterns(graph);
  const [restRouter, ninjaRouter] = [restRouters(patterns), ninjaRouters(patterns)];
  const additions = new Map<ClassValue, Call[]>();
  const including = (paths: Value, target: Value, { site }: Call): Value =>
    patterns.make(site, (router) => patterns.include(router, paths, target, site));

  const urlPattern = (call: Call, isRegex: boolean): Value => {
    const given = pathsOf(argumentOf(call, "route", 0) ?? argumentOf(call, "regex"));
    const paths = listOf(
      (isRegex ? given.flatMap(readablePaths) : given).flatMap((path) => withVersions(machine, path)),
    );
    const view = givenAs(call, "view", 1);
    if (patterns.holds(view.value)) return including(paths, view.value, call);
    // The project's own `AdminSite`, for one.
    if (spellingOf(view.written) === "urls") return including(paths, UNKNOWN, call);
    return patterns.make(call.site, (router) =>
      addEndpoints(router, paths, endpointsOf(machine, view), call.site, argumentOf(call, "name", 3)),
    );
  };

  const ownCall = ({ name }: External, call: Call): Value => {
    switch (name) {
      case "path":
      case "re_path":
      case "url":
        return urlPattern(call, name !== "path");
      case "include":
        // Code may take it apart: the patterns, the application's name and the namespace.
        return listOf([listOf([including("", argumentOf(call, "arg", 0), call)]), "", ""]);
      case "URLRouter":
        return patterns.make(call.site, (router) => patterns.include(router, "", call.args[0], call.site), true);
      case "i18n_patterns": {
        const prefixes = call.keywords.get("prefix_default_language") === false ? ["", "<language>/"] : ["<language>/"];
        return listOf([including(listOf(prefixes), listOf(call.args), call)]);
      }
      case "format_suffix_patterns":
        return argumentOf(call, "urlpatterns", 0);
      case "static":
      case "staticfiles_urlpatterns":
        return listOf([]);
      default:
        return undefined;
    }
  };

  return {
    call(callee, call) {
      const model = callee.name === "add_to_class" ? callee.subclass : undefined;
      if (model) additions.set(model, [...(additions.get(model) ?? []), call]);
      if (callee.package.startsWith("ninja")) return ninjaRouter(callee, call);
      return (callee.call ? undefined : ownCall(callee, call)) ?? restRouter(callee, call);
    },
    finish: () => patterns.finish(),
    models: () => fromClasses(machine, (declared) => modelOf(machine, declared, additions)),
  };
}

function readCommands({ sources }: Machine, found: Findings): void {
  for (const { path: file, outline } of sources.matching(COMMAND_FILE)) {
    const line = outline.types?.find(([name]) => name === "Command")?.[2];
    const name = COMMAND_FILE.exec(file)?.[1];
    if (line === undefined || name === undefined || tests.isTestCode(file.replace(COMMAND_FILE, "/"))) continue;
    const code = handled({ name: "Command.handle", file, line });
    found.entry_points.push({ kind: "command", name, file, line, framework: "django", ...code });
  }
}

const PACKAGES = [
  /django(?:\.(?:urls|conf\.urls|db|contrib\.(?:gis\.db|staticfiles\.urls|auth\.(?:models|base_user)))(?:\..*)?)?/,
  /(?:rest_framework(?:_nested|_extensions|_bulk)?|vng_api_common)(?:\.(?:routers|routes|urlpatterns|conf\.api))?/,
  /ninja(?:_extra)?(?:\.(?:main|router|pagination|controllers(?:\.\w+)?))?|channels\.routing/,
];

/** Django 2 and later. */
export const django: Framework = {
  id: "django",
  provides: "routes",
  urlSyntax: { parameters: ["<id>"] },
  packages: new RegExp(`^(?:${PACKAGES.map(({ source }) => source).join("|")})$`),
  routerMethods: ["add_router", "api_operation", "add_api_operation", "register_controllers", "add_to_class"],
  evaluate: reader,
  readFiles: readCommands,
};
