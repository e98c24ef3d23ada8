// Where evaluation starts in Go: the functions whose text suggests that they add routes.

import { childrenOf, type Node, textAt } from "../../analysis/tree-sitter/nodes.ts";

/** A router's type or constructor: `*gin.RouterGroup`, `chi.NewMux()`, `http.ServeMux`. */
const ROUTER_TYPE = /\b(?:\w*Router(?:Group)?|I?Routes|\w*Mux|gin\.Engine|echo\.(?:Echo|Group)|fiber\.(?:App|Group))\b/;
const MAKES_ROUTER = /\b(?:gin|echo|fiber)\.(?:New|Default)\(|\.New(?:Router|Mux|ServeMux)\(/;

/** Calls that add a route or a group. `Get` and `Group` have other uses, so those need what could be a path. */
const ADDS_ROUTE = [
  /\.(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Any|HandleFunc|MethodFunc|Subrouter|PathPrefix|Mount)\(/,
  /\.(?:Get|Post|Put|Patch|Delete|Head|Options|All|Handle|Route)\(\s*(?:[\w.]+\s*\+\s*)?"(?:[A-Z]+ )?(?:[/:][^"]*)?"[^()\n]*,/,
  /\.\w*Group\(\s*"(?:\/|"|api|v\d)/,
];

/** What may lead to those: a call that is named for routes or is given a router, and a struct that gathers handlers. */
const LEADS_TO_ROUTES = [
  /(?:[rR]outes?|[rR]outers?|Endpoints|[a-z]Handlers|Controllers)\w*\((?<!func \w+\()/,
  /[(,]\s*(?:\w+\.)*(?:\w*(?:[rR]outer|[mM]ux|RouterGroup)|[eE]ngine|[eE]cho|[gG]in)\s*[,)]/,
  /\wHandler:\s+\w+Handler,\s+\w+Handler:/,
];

/** Where the servers are that tests start in place of another service. */
const MOCK_FOLDER = /(?:^|\/)(?:fixtures|mocks?|fakes?|test_?(?:util|helper)s?)\//;

const HANDLES_REQUEST = /ResponseWriter|(?:gin|echo)\.Context|fiber\.Ctx/;

/** Whether a function may add routes, or starts the program that does. */
export function addsRoutes(node: Node, path: string): boolean {
  const [name, parameters, body] = [textAt(node, "name"), textAt(node, "parameters"), textAt(node, "body")];
  if (MAKES_ROUTER.test(body))
    return !(MOCK_FOLDER.test(path) || /\btesting\.TB?\b/.test(parameters) || /\bhttptest\.New\w*Server\(/.test(body));
  if (/\b(?:fx|dig)\.New\(/.test(body) || (name === "ServeHTTP" && body.includes("StripPrefix("))) return true;
  if (textAt(node, "result") === "fx.Option" || HANDLES_REQUEST.test(parameters.replace(/\bfunc\([^()]*\)/g, "")))
    return false;
  // Middleware may well call `isPublicRoute(r)` or `slog.Any(…)`.
  const isMiddleware =
    /\bhttp\.Handler\b/.test(parameters) && textAt(node, "result") === "http.Handler" && body.includes(".ServeHTTP(");
  if (isMiddleware && !ROUTER_TYPE.test(parameters)) return false;
  if (ROUTER_TYPE.test(parameters) || [...ADDS_ROUTE, ...LEADS_TO_ROUTES].some((sign) => sign.test(body))) return true;
  if (name === "init") return /\bappend\(|\b(?:Register|Init)\w*\(/.test(body);
  return name === "main" || body.includes(".AutoMigrate(");
}

/** Whether a file is never run: protobuf's output, or Wire's stubs, whose real bodies are generated into another file. */
export function isLeftOut(root: Node, path: string): boolean {
  const isStub = childrenOf(root, "comment").some(({ text }) => /^\/\/(?:go:| \+)build wireinject\b/.test(text));
  return isStub || /\.pb(?:\.\w+)?\.go$/.test(path);
}
