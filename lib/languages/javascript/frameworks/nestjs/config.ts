// @nestjs/config, through which an application often reads its global prefix.

import type { Call, External, Machine, Value } from "../../../../analysis/index.ts";
import {
  callBack,
  flatten,
  injector,
  is,
  nameOf,
  namespaceOf,
  nativeFunction,
  optionOf,
  tableOf,
  UNKNOWN,
  withDefault,
} from "../../../../analysis/index.ts";
import type { Site } from "../../../../model/project-map.ts";

/** The configuration that an evaluation has loaded. */
export interface NestConfig {
  /** Gives `registerAs` its meaning, and notes what `ConfigModule` loads. */
  call(callee: External, call: Call): Value;
  /** What `app.get(token)` returns. */
  provider(token: Value, site: Site): Value;
}

/** Starts with nothing loaded. */
export function nestConfig(machine: Machine): NestConfig {
  const loaders: Value[] = [];
  const schemas: Value[] = [];
  const namespaces = new Map<Value, string>();

  const setting = nativeFunction(({ args: [key, second], site }) => {
    const name = nameOf(key);
    if (name === undefined) return UNKNOWN;
    for (const loader of loaders) {
      const namespace = namespaces.get(loader);
      if (namespace !== undefined && name.split(".")[0] !== namespace) continue;
      const loaded = callBack(machine, loader, site);
      const value = name.split(".").reduce(optionOf, namespace === undefined ? loaded : tableOf([[namespace, loaded]]));
      if (is("unknown", value) && value.env !== undefined && !is("table", second))
        return withDefault(value.env, second);
      if (value !== undefined) return value;
    }
    const validated = schemas.map((schema) => optionOf(schema, name)).find((value) => !is("unknown", value));
    return validated ?? withDefault(name, is("table", second) ? undefined : second);
  });
  const service = namespaceOf({ get: setting, getOrThrow: setting });

  return {
    call({ name, package: from }, { args: [first, second] }) {
      if (from !== "@nestjs/config") return undefined;
      if (name === "ConfigService") return service;
      if (name === "forRoot") loaders.push(...flatten(optionOf(first, "load") ?? { kind: "list", items: [] }));
      if (name === "forRoot") schemas.push(optionOf(first, "validationSchema"));
      if (name === "forFeature") loaders.push(first);
      if (name !== "registerAs" || !is("function", second)) return undefined;
      // The factory is its own injection token, under `KEY`.
      const factory = { ...second, fields: new Map([["KEY", second]]) };
      namespaces.set(factory, nameOf(first) ?? "");
      return factory;
    },
    provider(token, site) {
      const provide = (each: Value): Value => {
        if (is("external", each)) return each.name === "ConfigService" ? service : UNKNOWN;
        // The factory of a `registerAs` is its own token.
        return is("function", each) ? callBack(machine, each, site) : undefined;
      };
      return injector(machine, site, provide)(token);
    },
  };
}
