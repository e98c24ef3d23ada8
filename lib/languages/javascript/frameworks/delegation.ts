// A wildcard route that hands its requests to a package, which serves routes of its own under it.

import type { External, Machine, Value } from "../../../analysis/index.ts";
import { evaluate, is, noteGap, pathsOf, scopeOf } from "../../../analysis/index.ts";
import type { Expr } from "../../../model/program.ts";
import type { Site } from "../../../model/project-map.ts";

/** What packages call the function that takes a whole request. */
const SERVES = /^(?:handler|handle|fetch|handleRequest|to(?:Node|Web)Handler|ExpressAuth|authHandler)$/;

/** The callees in a reduced body that are a plain name or a member of one. */
function calleesIn(code: unknown, found: [root: string, callee: Expr][] = []): typeof found {
  if (!Array.isArray(code)) return found;
  const callee = code[0] === "call" && Array.isArray(code[1]) ? code[1] : [];
  const head = callee[0] === "get" ? callee[1] : callee;
  if (head?.[0] === "id" && SERVES.test(String(callee.at(-1)))) found.push([head[1], callee as Expr]);
  for (const part of code) calleesIn(part, found);
  return found;
}

function packageBehind(machine: Machine, handler: Value): External | undefined {
  if (is("external", handler)) return SERVES.test(handler.name) ? handler : undefined;
  if (!is("function", handler)) return undefined;
  const { scope, code } = handler;
  const callees = calleesIn(code.body).filter(([root]) => !code.params?.includes(root) && scopeOf(scope, root));
  return callees.map(([, callee]) => evaluate(machine, scope, callee)).find((value) => is("external", value));
}

/** Notes a gap if a path is a wildcard and its handler is a package's, or calls one: `auth.handler(request)`. */
export function noteDelegation(machine: Machine, paths: Value, handler: Value, site: Site): void {
  if (!pathsOf(paths).some((path) => path.includes("*"))) return;
  const served = packageBehind(machine, handler);
  // A package whose routers are read has its rows already.
  if (served && !machine.frameworkOf(served.package, site.file))
    noteGap(machine, site, `${served.package} serves the routes under this path, and they are not listed`);
}
