// REST framework's routers, with the nested ones of drf-nested-routers, drf-extensions and commonground-api-common.
import type { Call, External, Native, Router, Value } from "../../../../analysis/index.ts";
import {
  argumentOf,
  callsOf,
  externalMember,
  flatten,
  handled,
  is,
  listOf,
  nameOf,
  namespaceOf,
  nativeFunction,
  optionsOf,
  reportOverrides,
  textOf,
  truthOf,
  UNKNOWN,
} from "../../../../analysis/index.ts";
import type { Site } from "../../../../model/project-map.ts";
import { attributeOf, resolutionOrder } from "../shared/lineage.ts";
import type { Patterns } from "./patterns.ts";
import { defaultPermissions } from "./views.ts";
import { addViewset, defaultTemplates, lookupOf, template } from "./viewsets.ts";

/** What a nested router takes from its parent. */
interface State {
  /** What is before its own prefixes. */
  before: string;
  depth: number;
  registry: Value;
  /** What ends its URLs. */
  slash(): string;
}

/** A router's registry is a list of `(prefix, viewset, basename)`, which code may read and extend. */
function entriesIn(registry: Value): Value[][] {
  return is("list", registry) ? registry.items.map((item) => (is("list", item) ? item.items : [UNKNOWN, UNKNOWN])) : [];
}

/** Gives the meaning of calls that make routers, and their templates. */
export function restRouters(patterns: Patterns): (callee: External, call: Call) => Value {
  const { machine } = patterns.graph;
  const sites = new Map<Value[], Site>();
  const served = new Set<Value[]>();
  const states = new Map<Value, State>();

  const parentOf = (call: Call): State | undefined => {
    // In `DefaultRouter() if DEBUG else SimpleRouter()`, both have the same registry.
    const [given] = optionsOf(argumentOf(call, "parent_router", 0));
    return states.get(is("table", given) ? given.host : given);
  };

  const nestedPrefix = (call: Call, parent: State | undefined): string => {
    const prefix = argumentOf(call, "parent_prefix", 1);
    const [, viewset] = entriesIn(parent?.registry).find(([each]) => each === prefix) ?? [];
    const lookup = lookupOf(
      machine,
      viewset,
      `${nameOf(call.keywords.get("lookup")) ?? `nested_${parent?.depth ?? 1}`}_`,
    );
    return `${textOf(parent?.before)}${prefix === "" ? "" : `${textOf(prefix)}/`}${lookup}/`;
  };

  const makeRouter = (callee: External, made: Call): Native => {
    reportOverrides(machine, callee, ["get_urls", "get_routes", "get_lookup_regex"]);
    const order = resolutionOrder(callee.subclass ?? callee);
    const isNested =
      /^Nested(?:Simple|Default)?(?:Router|Mixin)$/.test(callee.name) && !/extensions/.test(callee.package);
    const parent = isNested ? parentOf(made) : undefined;
    const slash = argumentOf(made, "trailing_slash", isNested ? -1 : 0);
    const own = new Map<string, Value>([
      ["registry", listOf([])],
      ["routes", defaultTemplates()],
      ["APIRootView", externalMember(callee, "APIRootView")],
      ["trailing_slash", slash ?? parent?.slash() ?? true],
    ]);
    // A subclass may replace any of them, in its body or on the instance.
    const current = (key: string): Value =>
      callee.instance?.fields.get(key) ?? attributeOf(machine, order, key)?.value ?? own.get(key);
    const state: State = {
      before: isNested ? nestedPrefix(made, parent) : "",
      depth: (parent?.depth ?? 0) + 1,
      registry: own.get("registry"),
      slash() {
        const set = current("trailing_slash");
        return typeof set === "string" ? set : truthOf(set) === false ? "" : "/";
      },
    };

    /** `above` has the prefixes that it is nested in. The result lets drf-extensions nest more. */
    const register = (call: Call, above: readonly string[], before = ""): Value => {
      const prefix = textOf(argumentOf(call, "prefix", 0));
      const viewset = argumentOf(call, "viewset", 1);
      const basename = argumentOf(call, "basename", 2);
      const lookups = flatten(argumentOf(call, "parents_query_lookups", 3));
      const parents = above.map(
        (each, index) => `${each}/(?P<parent_lookup_${nameOf(lookups[index]) ?? "id"}>[^/.]+)/`,
      );
      const entry = listOf([
        before + parents.join("") + prefix,
        viewset,
        typeof basename === "string" ? basename : undefined,
      ]);
      if (is("list", state.registry)) state.registry.items.push(entry);
      // What a project's own `register` passes on was registered by its caller.
      sites.set(entry.items, machine.stack.findLast((frame) => frame.call.args[1] === viewset)?.call.site ?? call.site);
      const lookup = lookupOf(machine, viewset, `${nameOf(basename) ?? "parent"}_`);
      for (const inner of flatten(argumentOf(call, "nested", 2)).flatMap(callsOf))
        register(inner, [], `${before}${prefix}/${lookup}/`);
      return namespaceOf({ register: nativeFunction((next) => register(next, [...above, prefix])) });
    };

    const fill = (router: Router): void => {
      const entries = entriesIn(current("registry"));
      // Another router serves what it took from this one's registry.
      if (patterns.pastRoots && entries.every((entry) => served.has(entry))) return;
      for (const entry of entries) {
        served.add(entry);
        const [prefix, viewset, basename] = [state.before + textOf(entry[0]), entry[1], entry[2]];
        const [templates, trailingSlash] = [current("routes"), state.slash()];
        addViewset(router, {
          prefix,
          viewset,
          basename,
          templates,
          trailingSlash,
          site: sites.get(entry) ?? made.site,
        });
      }
      const isDefault = order.some((each) => each.kind === "external" && each.name.includes("Default"));
      const guards = is("external", current("APIRootView")) ? defaultPermissions(machine) : [];
      if (isDefault && !isNested && current("include_root_view") !== false)
        router.add("GET", "", made.site, handled(undefined, guards));
    };

    const urls = patterns.make(made.site, fill);
    const takeUrls = (): Value => ({ ...listOf([urls]), loose: true });
    const self: Native = {
      kind: "native",
      get(key) {
        if (key === "register") return nativeFunction((call) => register(call, []));
        if (key === "get_urls") return nativeFunction(takeUrls);
        return key === "urls" ? takeUrls() : (own.get(key) ?? UNKNOWN);
      },
      set: (key, value) => void own.set(key, value),
    };
    states.set(self, state);
    return self;
  };

  return (callee, call) => {
    const url = argumentOf(call, "url", 0);
    if (callee.name === "Route")
      return template(url, argumentOf(call, "name", 2), argumentOf(call, "detail", 3), argumentOf(call, "mapping", 1));
    if (callee.name === "DynamicRoute")
      return template(url, argumentOf(call, "name", 1), argumentOf(call, "detail", 2));
    return /Router$|^NestedMixin$/.test(callee.name) && !callee.call ? makeRouter(callee, call) : undefined;
  };
}
