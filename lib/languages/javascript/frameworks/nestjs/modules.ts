// The modules of a NestJS application: which controllers they register, and under what path.

import type { ClassValue, Machine, Value } from "../../../../analysis/index.ts";
import { callBack, decoratorsOf, flatten, is, optionOf, textOf } from "../../../../analysis/index.ts";
import type { Site } from "../../../../model/project-map.ts";
import { addProvider, configuredBy, type Pipeline } from "./guards.ts";

/** The package of Nest's decorators. */
export const COMMON = "@nestjs/common";

/** What an application's root module leads to. */
export interface ModuleGraph {
  /** Each controller, with the path that `RouterModule` gives its module. */
  controllers: Map<ClassValue, string>;
  /** The providers that are classes. */
  providers: Set<ClassValue>;
  pipeline: Pipeline;
  /** Whether every import could be followed. */
  complete: boolean;
}

/** Follows a root module's imports: classes, dynamic modules, `forwardRef` and `RouterModule`. */
export function moduleGraph(machine: Machine, root: Value, site: Site): ModuleGraph {
  const homes = new Map<ClassValue, Value>();
  const paths = new Map<Value, string>();
  const pending = new Set(flatten(root));
  const follow = (modules: Value): void => {
    for (const each of flatten(modules)) pending.add(each);
  };
  const providers = new Set<ClassValue>();
  const pipeline: Pipeline = { middleware: [], guards: [], interceptors: [] };
  let complete = true;

  const read = (metadata: Value, module: Value): void => {
    follow(optionOf(metadata, "imports"));
    for (const provider of flatten(optionOf(metadata, "providers"))) {
      if (is("class", provider)) providers.add(provider);
      else if (is("table", provider) && is("class", module)) addProvider(pipeline, provider, module);
    }
    for (const controller of flatten(optionOf(metadata, "controllers"))) {
      if (is("class", controller)) homes.set(controller, module);
      else if (is("unknown", controller)) complete = false;
    }
  };
  const place = (routes: Value, prefix: string, depth: number): void => {
    for (const route of depth < 20 ? flatten(routes) : []) {
      if (is("class", route)) paths.set(route, prefix);
      if (!is("table", route)) continue;
      const path = `${prefix}/${textOf(optionOf(route, "path"))}`;
      paths.set(optionOf(route, "module"), path);
      place(optionOf(route, "children"), path, depth + 1);
    }
  };

  for (const module of pending) {
    if (is("class", module)) {
      read(decoratorsOf(machine, COMMON, module).find(({ name }) => name === "Module")?.args[0], module);
      pipeline.middleware.push(...configuredBy(machine, module));
    } else if (is("table", module)) {
      follow(optionOf(module, "module"));
      read(module, optionOf(module, "module"));
    } else if (is("external", module) && module.call) {
      const [first] = module.call.args;
      const origin = module.parent?.parent?.name;
      if (module.name === "forwardRef") follow(callBack(machine, first, site));
      else if (origin === "RouterModule") place(first, "", 0);
      else if (origin === "ConditionalModule") follow(first);
      // `forRootAsync({ imports })` brings modules in, and so does a project's module that inherits `forRoot`.
      else if (is("table", first) && first.fields.has("imports")) follow(first.fields.get("imports"));
      follow(module.parent?.subclass);
    } else if (is("unknown", module)) complete = false;
  }
  const controllers = new Map([...homes].map(([each, module]) => [each, paths.get(module) ?? ""]));
  return { controllers, providers, pipeline, complete };
}
