// Rails. Each application and each engine has a router, which its blocks of routes fill.

import type {
  Call,
  Dialect,
  External,
  Framework,
  Machine,
  Reader,
  RouterGraph,
  Value,
} from "../../../../analysis/index.ts";
import { callBack, classesIn, conditionally, is, noteGap, Router, UNKNOWN } from "../../../../analysis/index.ts";
import { ancestorsOf, dirOf, joinPath } from "../../../../base/files/paths.ts";
import type { Site } from "../../../../model/project-map.ts";
import { underscore } from "../../inflections.ts";
import { SELF } from "../../semantics.ts";
import { ownDeclarations } from "../declarations.ts";
import { actionFinder } from "./controllers.ts";
import { type Mapper, runIn, say, WORDS } from "./mapper.ts";
import { joinPaths } from "./scope.ts";

const DIALECT: Dialect = {
  framework: "rails",
  // A URL starts with a slash, even where its first segment is optional.
  join: (prefix, path) => joinPaths(prefix, path).replace(/^(\(+)\//, "/$1"),
};

/** The calls among routes that add none. */
const INERT = /^(?:direct|resolve|redirect|default_url_options|require(?:_relative)?|puts|raise|use)$/;

/** What a chain of calls starts from. */
function startOf(callee: External): External {
  return callee.parent ? startOf(callee.parent) : callee;
}

function nameOfApplication(value: Value): string {
  return is("class", value) ? value.code.name : is("external", value) ? startOf(value).name : "what is mounted here";
}

function isApiOnly(machine: Machine, home: string): boolean {
  const file = joinPath(home, "config/application.rb");
  return (machine.sources.byPath.has(file) ? classesIn(machine, file) : [])
    .flatMap((each) => ownDeclarations(machine, each))
    .some((each) => each.name === "api_only" && each.args[0] === true);
}

/** The module that an engine's controllers are in. */
function moduleOf(machine: Machine, { subclass }: External): string {
  const isolation = subclass && ownDeclarations(machine, subclass).find(({ name }) => name === "isolate_namespace");
  return isolation ? underscore(nameOfApplication(isolation.args[0])) : "";
}

function reader(graph: RouterGraph): Reader {
  const { machine } = graph;
  const find = actionFinder(machine);
  const engines = new Map<string, Router>();
  const drawn = new Set<string>();
  const mounted: [name: string, isOwn: boolean, site: Site][] = [];
  const concerns = new Map<string, Value>();
  let mapper: Mapper | undefined;
  let foreignDepth = 0;

  const engineNamed = (name: string, site: Site): Router => {
    const router = engines.get(name) ?? new Router(graph, DIALECT, site, "part");
    engines.set(name, router);
    return router;
  };

  const mount = (application: Value, path: string, site: Site): void => {
    const name = nameOfApplication(application);
    mounted.push([name, is("class", application), site]);
    mapper?.scope.router.attach(path, engineNamed(name, site), site, mapper.scope.guards);
  };

  const draw = (owner: External, call: Call): void => {
    const { site } = call;
    const isEngine = /Engine$/.test(owner.name);
    const router = isEngine ? engineNamed(owner.name, site) : new Router(graph, DIALECT, site, "app");
    const home = dirOf(ancestorsOf(site.file).find((dir) => /(?:^|\/)config$/.test(dir)) ?? "");
    const module = moduleOf(machine, owner);
    const scope = {
      router,
      path: "",
      shallowPath: "",
      module,
      inherited: new Map(),
      resources: [],
      level: undefined,
      guards: [],
    };
    const outer = mapper;
    drawn.add(owner.name);
    mapper = {
      machine,
      scope,
      home,
      isApi: isApiOnly(machine, home),
      concerns,
      shared: new Map(),
      drawing: new Set(),
      find,
      mount,
    };
    runIn(mapper, scope, call);
    mapper = outer;
  };

  const word = (name: string, call: Call): void => {
    if (!mapper || INERT.test(name)) return;
    if (Object.hasOwn(WORDS, name)) say(mapper, name, call);
    else {
      // The other words in the block of a gem's word are that gem's too.
      if (foreignDepth++ === 0) noteGap(machine, call.site, `routes from ${name} are not listed`);
      runIn(mapper, mapper.scope, call);
      foreignDepth--;
    }
  };

  return {
    call(callee, call) {
      const { name, parent } = callee;
      const draws = name === "add_routes" || (parent?.name === "routes" && /^(?:draw|append|prepend)$/.test(name));
      // Karafka draws its topics with the same words.
      if (draws && call.site.file.endsWith("karafka.rb")) return undefined;
      if (draws) draw(startOf(callee), call);
      else if (!parent) word(name, call);
      else if (mapper && call.args.some((arg) => is("external", arg) && arg.name === "self"))
        noteGap(machine, call.site, `routes from ${startOf(callee).name} are not listed`);
      else if (call.keywords.has("&") && !INERT.test(name))
        conditionally(machine, () => callBack(machine, call.keywords.get("&"), call.site, UNKNOWN, UNKNOWN));
      return undefined;
    },
    finish() {
      for (const [name, isOwn, site] of mounted)
        if (!isOwn || !drawn.has(name)) noteGap(machine, site, `routes from ${name} are not listed`);
    },
  };
}

/** Rails. */
export const rails: Framework = {
  id: "rails",
  provides: "routes",
  packages: new RegExp(`^(?:ActionDispatch::Routing|${SELF})$`),
  urlSyntax: { parameters: ["(:id)"], optionalExtension: true },
  evaluate: reader,
};
