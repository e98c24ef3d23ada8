// Decides which Rust functions keep their bodies. It goes by their text, which costs far less than lowering them all.
import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import { textAt } from "../../../analysis/tree-sitter/nodes.ts";

/** Code that adds a route, or puts routers together. */
export const ADDS_ROUTES =
  /\.(?:(?:api_)?route(?:_with|_service|_with_tsr)?|nest(?:_service|_api_service)?)\s*\(\s*(?:["&$]|[\w:.!]+\s*[,(])|\b(?:Api|OpenApi)?Router(?:::<[^\n]*>)?::\w+\(|\bweb::(?:scope|resource)\(|\bHttpServer::new\(|\.routes\(\s*(?:\w+::)?routes!/;

const ROUTER_TYPE =
  /\b(?:(?:Api|OpenApi|Method|ApiMethod|UtoipaMethod)?Router|ServiceConfig|HttpServiceFactory|ServiceFactory)\b/;
const MAY_BE_ROUTER = /\b(?:App|Scope|Resource|Route|\w+Router)\b/;
const FILLS_ROUTER = /\.(?:service|configure|route|to|merge)\(|\b(?:scope|resource)\(/;
const MAX_GETTER_LENGTH = 300;

/** Why a function's body is kept, if it is. A closure is lowered only within a function that is kept. */
export function keeps(node: Node): "routes" | "value" | undefined {
  const [body, result] = [textAt(node, "body"), textAt(node, "return_type")];
  if (node.type === "closure_expression") {
    const mayPassOn =
      !/^async\b/.test(body) && (body.length < MAX_GETTER_LENGTH || /config|rout|App::new\(/i.test(body));
    return mayPassOn || ADDS_ROUTES.test(body) || FILLS_ROUTER.test(body) ? "value" : undefined;
  }
  const signature = `${textAt(node, "parameters")} ${result}`;
  if (ADDS_ROUTES.test(body) || ROUTER_TYPE.test(signature)) return "routes";
  if (FILLS_ROUTER.test(body) && (/\bApp::new\(/.test(body) || MAY_BE_ROUTER.test(result))) return "routes";
  // An extension trait's method gives its own receiver back.
  if (result === "Self" && /\bself\s*\.(?:service|configure)\(/.test(body)) return "routes";
  if (/\.(?:route_)?layer\(/.test(body) && /\b(?:axum::serve|into_make_service)/.test(body)) return "routes";
  const isGetter = body.length < MAX_GETTER_LENGTH || /^\{\s*match \*?self \{\s*[\w:]+ => "\//.test(body);
  return isGetter && /\b(?:str|String)\b/.test(result) && /"(?:\{\w*\})?\/|"\{[A-Z_]+\}\{/.test(body)
    ? "value"
    : undefined;
}
