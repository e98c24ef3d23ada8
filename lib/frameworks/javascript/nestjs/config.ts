// @nestjs/config, through which an application often reads its global prefix.

import { constructorOf } from "../../../evaluate/classes.ts";
import type { Machine } from "../../../evaluate/machine.ts";
import { withDefault } from "../../../evaluate/operators.ts";
import { nameOf } from "../../../evaluate/text.ts";
import {
  type Call,
  type External,
  flatten,
  is,
  type Native,
  nativeFunction,
  optionOf,
  tableOf,
  UNKNOWN,
  type Value,
} from "../../../evaluate/values.ts";
import type { Site } from "../../../model/project-map.ts";
import { callBack } from "../../readers.ts";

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
    return withDefault(name, is("table", second) ? undefined : second);
  });
  const service: Native = { kind: "native", get: (key) => (key === "get" || key === "getOrThrow" ? setting : UNKNOWN) };

  return {
    call({ name, package: from }, { args: [first, second] }) {
      if (from !== "@nestjs/config") return undefined;
      if (name === "ConfigService") return service;
      if (name === "forRoot") loaders.push(...flatten(optionOf(first, "load") ?? { kind: "list", items: [] }));
      if (name === "forFeature") loaders.push(first);
      if (name !== "registerAs" || !is("function", second)) return undefined;
      // The factory is its own injection token, under `KEY`.
      const factory = { ...second, fields: new Map([["KEY", second]]) };
      namespaces.set(factory, nameOf(first) ?? "");
      return factory;
    },
    provider(token, site) {
      if (is("external", token)) return token.name === "ConfigService" ? service : UNKNOWN;
      if (!is("class", token)) return callBack(machine, token, site);
      // The project's own service, which is given Nest's where its constructor asks for it.
      const { params = [], types = [] } = constructorOf(machine, token);
      const args = params.map((_, index) => (types[index]?.endsWith("ConfigService") ? service : UNKNOWN));
      return callBack(machine, token, site, ...args);
    },
  };
}
