// Symbols: exported functions and constants.
import { declarations } from "../declarations.ts";

/** The section. */
export const symbols = declarations({
  name: "symbols",
  title: "Symbols",
  legend: "Exported functions and constants, as `name:line`.",
  onRequest: true,
  label: ({ kind, name }) => (kind === "function" ? `${name}()` : name),
  noun: "symbol",
  share: 4,
  diffOrder: 90,
  // A handler that is exported under its method's name is listed among the routes already.
  inDiff(map) {
    const handlers = new Set(map.routes.map(({ method, file }) => `${method} ${file}`));
    return map.symbols.filter(({ name, file }) => !handlers.has(`${name} ${file}`));
  },
});
