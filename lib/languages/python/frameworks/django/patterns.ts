// URL patterns, which code keeps in lists. They become routers once all code has run and the lists are complete.

import {
  bounded,
  codeRefs,
  type DefaultBranch,
  type Dialect,
  defaultBranchSince,
  flatten,
  HOLE,
  importModule,
  is,
  listOf,
  type ModuleValue,
  memberOf,
  type Native,
  nameOf,
  noteGap,
  type Role,
  Router,
  type RouterGraph,
  type Speculation,
  UNKNOWN,
  type Value,
} from "../../../../analysis/index.ts";
import { childOf, dirOf } from "../../../../base/files/paths.ts";
import type { Site } from "../../../../model/project-map.ts";
import { urlconfSettings } from "../../semantics/django-settings.ts";
import { isGuard } from "../shared/handlers.ts";
import { middlewareOf } from "./settings.ts";
import type { Endpoint } from "./views.ts";

// Django only concatenates. A prefix that is not known is taken to be whole segments.
const dialect: Dialect = {
  framework: "django",
  join: (prefix, path) => (prefix.endsWith(HOLE) && /^[^/]/.test(path) ? `${prefix}/${path}` : prefix + path),
};

const BESIDE_ROOT = ["wsgi.py", "asgi.py", "manage.py", "settings.py", "settings/__init__.py"];

interface Pattern {
  site: Site;
  speculation: Speculation | undefined;
  fill(router: Router): void;
  /** How the conditions that it was made under go by default. */
  defaultBranch: DefaultBranch | undefined;
  /** It is served unless something includes it. */
  isRoot: boolean;
  router?: Router;
  included?: true;
}

/** Adds a route for each endpoint at each of the paths. */
export function addEndpoints(
  router: Router,
  paths: Value,
  endpoints: readonly Endpoint[],
  site: Site,
  name: Value,
): void {
  for (const { method, ...code } of endpoints)
    router.add(method === "?" ? UNKNOWN : method, paths, site, { ...code, name: nameOf(name) });
}

/** All URL patterns of one evaluation. */
export class Patterns {
  readonly graph: RouterGraph;
  /** Whether every root has been followed, so that what is filled from now on is included by none. */
  pastRoots = false;
  private readonly all = new Map<Value, Pattern>();

  constructor(graph: RouterGraph) {
    this.graph = graph;
  }

  /** The value of a pattern that adds its routes later. */
  make(site: Site, fill: Pattern["fill"], isRoot = false): Native {
    const value: Native = { kind: "native" };
    const { machine } = this.graph;
    this.all.set(value, {
      site,
      speculation: machine.speculation,
      defaultBranch: defaultBranchSince(machine, 0),
      fill,
      isRoot,
    });
    return value;
  }

  /** Whether a value is what `include` gives or takes, rather than a view. */
  holds(value: Value): boolean {
    const isMounted = (each: Value): boolean =>
      is("external", each) && (each.name === "urls" || each.name.endsWith("include"));
    return flatten(value).some((each) => this.all.has(each) || isMounted(each) || this.wrapped(each) !== undefined);
  }

  /** The patterns in an object, or in a package's call such as `decorator_include(…)`, and the decorators beside them. */
  private wrapped(value: Value): { inner: Value; others: Value[] } | undefined {
    const call = is("external", value) && value.name.endsWith("include") ? value.call : undefined;
    const parts = call?.args ?? (is("table", value) && value.of ? [...value.fields.values()] : []);
    const isInner = (part: Value): boolean =>
      flatten(part).some((each) => this.all.has(each) || (call && typeof each === "string"));
    const inner = parts.find(isInner);
    return inner === undefined ? undefined : { inner, others: parts.filter((part) => part !== inner) };
  }

  /** Mounts patterns, a module's `urlpatterns`, or those of the module that a string names. */
  include(router: Router, paths: Value, target: Value, site: Site): void {
    const { machine } = this.graph;
    // Patterns may come with their names: `(patterns, "namespace")`.
    const [first, second] = is("list", target) ? target.items : [];
    const isTuple =
      typeof second === "string" || (is("list", target) && target.items.length === 3 && second === undefined);
    for (const each of flatten(isTuple ? first : target)) {
      const pattern = this.all.get(each);
      const name = nameOf(each);
      const module = name === undefined ? each : importModule(machine, site.file, name);
      const wrapped = this.wrapped(each);
      if (wrapped) {
        const decorators = flatten(listOf(wrapped.others)).filter(
          (other) => is("function", other) || is("external", other),
        );
        const guards = codeRefs(decorators.map((value) => ({ value, site }))).filter(({ name }) => isGuard(name));
        this.include(router.under(paths, site, guards), "", wrapped.inner, site);
      } else if (pattern) {
        pattern.included = true;
        router.attach(paths, this.routerOf(pattern), site);
      } else if (is("module", module)) this.includeModule(router, paths, module, site);
      else router.mount(paths, module, site, true);
    }
  }

  private includeModule(router: Router, paths: Value, module: ModuleValue, site: Site): void {
    const { machine } = this.graph;
    const { file } = module;
    const line = machine.sources.byPath.get(file)?.outline.symbols?.find(([name]) => name === "urlpatterns")?.[2];
    const patterns = memberOf(machine, module, "urlpatterns");
    this.include(router.under(paths, site), "", patterns, line === undefined ? site : { file, line });
  }

  /** States the routes under each root, and then those of the patterns that nothing includes. */
  finish(): void {
    const { machine } = this.graph;
    if (this.all.size === 0) return;
    const named = urlconfSettings(machine).flatMap(({ value, site }): [Value, Site][] => {
      const module = importModule(machine, site.file, nameOf(value) ?? "");
      return is("module", module) ? [[module, site]] : [];
    });
    for (const [target, site] of named)
      bounded(machine, site.file, () => this.include(this.newRouter(site, "app"), "", target, site));
    this.pastRoots = true;
    for (const pattern of this.all.values())
      if (!pattern.speculation) bounded(machine, pattern.site.file, () => this.routerOf(pattern));
    const left = [...this.all.values()].filter(
      ({ included, isRoot, speculation }) => !included && !isRoot && !speculation?.withdrawn,
    );
    for (const patterns of Map.groupBy(left, ({ site }) => site.file).values())
      this.adopt(patterns, named.length === 0);
  }

  /** Where no setting names the root, it is the module beside the project's own files. */
  private adopt(patterns: readonly Pattern[], lacksRoot: boolean): void {
    const { machine } = this.graph;
    const { site } = patterns[0] as Pattern;
    const isRoot = lacksRoot && BESIDE_ROOT.some((name) => machine.sources.byPath.has(childOf(dirOf(site.file), name)));
    const top = this.newRouter(site, isRoot ? "app" : "part");
    for (const { router } of patterns) if (router) top.attach("", router, site);
    const listed = flatten(memberOf(machine, { kind: "module", file: site.file }, "urlpatterns"));
    top.mount("", listOf(listed.filter((each) => is("external", each))), site, true);
    const inFunction = patterns.find(({ router }) => !router);
    if (inFunction)
      noteGap(machine, inFunction.site, "no code was found that includes these URL patterns: they are not listed");
  }

  private newRouter(site: Site, role: Role): Router {
    const router = new Router(this.graph, dialect, site, role);
    if (role === "app") router.guard("", middlewareOf(this.graph.machine), site);
    return router;
  }

  private routerOf(pattern: Pattern): Router {
    if (pattern.router) return pattern.router;
    const router = new Router(this.graph, dialect, pattern.site, pattern.isRoot ? "app" : "part");
    pattern.router = router;
    const { machine } = this.graph;
    // It is filled under its own conditions, and not under those of the pattern that includes it.
    const { unknownConditions, defaultBranches } = machine;
    Object.assign(machine, {
      unknownConditions: pattern.defaultBranch ? 1 : 0,
      defaultBranches: [pattern.defaultBranch],
    });
    pattern.fill(router);
    Object.assign(machine, { unknownConditions, defaultBranches });
    return router;
  }
}
