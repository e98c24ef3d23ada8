// Decides which Go functions keep their bodies. It goes by their text, which costs far less than lowering them all.

import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer } from "../../../analysis/tree-sitter/lower.ts";
import { textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { SUB_PATH } from "../../../analysis/tree-sitter/sub-paths.ts";
import type { Argument } from "../../../model/program.ts";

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
  /\w*(?:[rR]outes?|[rR]outers?|Endpoints|[a-z]Handlers|Controllers)\w*\((?<!func \w+\()/,
  /[(,]\s*(?:\w+\.)*(?:\w*(?:[rR]outer|[mM]ux|RouterGroup)|[eE]ngine|[eE]cho|[gG]in)\s*[,)]/,
  /\wHandler:\s+\w+Handler,\s+\w+Handler:/,
];

/** What a function may return that a route could need, if it is short enough to be a constructor or a getter. */
const USEFUL_RESULT = /return (?:&?[\w.]+\{|\[\]|"|fmt\.Sprintf\("\S*\/|path\.Join|(?:\w+\.)?[nN]ew\w*\()|:= &[\w.]+\{/;
/** The project's own type, often an interface, for what has routes. */
const OWN_HANDLER = /(?:\wHandler|Controller|Module)\b/;
const SETS_FIELD = /^\{\s*\w+\.\w+ = \w+\s*\}$/;
const MAX_GETTER_LENGTH = 400;
const MAX_PATH_BUILDER_LENGTH = 800;
const MAX_CONSTRUCTOR_LENGTH = 2500;

/** Where the servers are that tests start in place of another service. */
const MOCK_FOLDER = /(?:^|\/)(?:fixtures|mocks?|fakes?|test_?(?:util|helper)s?)\//;

const HANDLES_REQUEST = /ResponseWriter|(?:gin|echo)\.Context|fiber\.Ctx/;

/** Why a function's body is kept, if it is. */
export function keeps(node: Node, { path }: Lowerer): "routes" | "value" | undefined {
  const [name, parameters, result] = [textAt(node, "name"), textAt(node, "parameters"), textAt(node, "result")];
  const body = textAt(node, "body");
  const isMock =
    MOCK_FOLDER.test(path) || /\btesting\.TB?\b/.test(parameters) || /\bhttptest\.New\w*Server\(/.test(body);
  if (isMock && MAKES_ROUTER.test(body)) return undefined;
  if (MAKES_ROUTER.test(body) || /\b(?:fx|dig)\.New\(/.test(body)) return "routes";
  if (result === "fx.Option") return "value";
  if (name === "ServeHTTP" && body.includes("StripPrefix(")) return "routes";
  if (HANDLES_REQUEST.test(parameters.replace(/\bfunc\([^()]*\)/g, ""))) return undefined;
  if (ROUTER_TYPE.test(parameters) || [...ADDS_ROUTE, ...LEADS_TO_ROUTES].some((sign) => sign.test(body)))
    return "routes";
  if (name === "main" || ROUTER_TYPE.test(result) || /Route|Endpoint/.test(result) || /^(?:Get)?Routes$/.test(name))
    return name === "main" ? "routes" : "value";
  if (name === "init") return /\bappend\(|\b(?:Register|Init)\w*\(/.test(body) ? "routes" : undefined;
  if (/(?:Handlers|Router?s|Controllers) = append\(/.test(body)) return "value";
  if (body.includes(".AutoMigrate(")) return "routes";
  const givesPath = SUB_PATH.test(name) || /(?:api|endpoint|route|mount|root)\w*(?:Path|Prefix)$/i.test(name);
  if (result === "string" && givesPath && body.length < MAX_PATH_BUILDER_LENGTH) return "value";
  // A wrapper around a router takes a path and a handler. An option gives a closure that sets one field.
  const mayWrap = /\bstring\b.*(?:Handler|func\()/s.test(parameters) && body.length < MAX_PATH_BUILDER_LENGTH;
  if (mayWrap || /^With\w*(?:Prefix|Path|Router|Mux)$/.test(name) || (!name && SETS_FIELD.test(body))) return "value";
  if (OWN_HANDLER.test(result) && body.length < MAX_GETTER_LENGTH) return "value";
  // It may pass on the router that another function makes.
  if (result === "http.Handler" && /^\{\s*return [\w.]+\(.*\s*\}$/.test(body) && !parameters.includes("http.Handler"))
    return "value";
  const limit = /^[nN]ew/.test(name) ? MAX_CONSTRUCTOR_LENGTH : MAX_GETTER_LENGTH;
  return result !== "" && result !== "error" && body.length < limit && USEFUL_RESULT.test(body) ? "value" : undefined;
}

const JOINS_TEXT = /^(?:Sprintf|Join|JoinPath|Trim\w*|Replace\w*|To(?:Lower|Upper)|Getenv|LookupEnv)$/;
const ROUTER_NAME = /^(?:[regmv]|v\d|api|app|\w*(?:[rR]outer|[gG]roup|[mM]ux))$/;

const NAMED_FOR_ROUTES = /Group$|Rout(?:es?|er)$|Prefix$|^Mount/;
const VERB = /^(?:Get|Post|Put|Delete)$/;

/** Whether a call's words could be parts of a path: it works on text or routes, or it is given a router or a handler. */
export function takesWords(name: string, args: readonly Argument[]): boolean {
  if (JOINS_TEXT.test(name) || NAMED_FOR_ROUTES.test(name)) return true;
  if (VERB.test(name)) return args.length > 1 && args.slice(1).every((arg) => typeof arg === "object");
  return args.some((arg) => Array.isArray(arg) && arg[0] === "id" && ROUTER_NAME.test(arg[1]));
}
