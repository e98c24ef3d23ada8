// Lets Deno load freshmap's source from under node_modules, where it refuses TypeScript. This file has to be JavaScript.
import { readFileSync } from "node:fs";
import module from "node:module";

const own = new URL("../..", import.meta.url).href;

if (globalThis.Deno && own.includes("/node_modules/")) {
  module.registerHooks({
    load(url, context, next) {
      if (!url.startsWith(own) || !url.endsWith(".ts")) return next(url, context);
      const source = module.stripTypeScriptTypes(readFileSync(new URL(url), "utf8"));
      return { format: "module", source, shortCircuit: true };
    },
  });
}
