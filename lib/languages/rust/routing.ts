// Where evaluation starts in Rust: the functions whose text suggests that they add routes.
import { type Node, textAt } from "../../analysis/tree-sitter/nodes.ts";

/** Code that adds a route, or puts routers together. */
export const ADDS_ROUTES =
  /\.(?:(?:api_)?route(?:_with|_service|_with_tsr)?|nest(?:_service|_api_service)?)\s*\(\s*(?:["&$]|[\w:.!]+\s*[,(])|\b(?:Api|OpenApi)?Router(?:::<[^\n]*>)?::\w+\(|\bweb::(?:scope|resource)\(|\bHttpServer::new\(|\.routes\(\s*(?:\w+::)?routes!/;

const ROUTER_TYPE =
  /\b(?:(?:Api|OpenApi|Method|ApiMethod|UtoipaMethod)?Router|ServiceConfig|HttpServiceFactory|ServiceFactory)\b/;
const MAY_BE_ROUTER = /\b(?:App|Scope|Resource|Route|\w+Router)\b/;
const FILLS_ROUTER = /\.(?:service|configure|route|to|merge)\(|\b(?:scope|resource)\(/;

/** Whether a function may add routes. A closure is called by the code that it is given to. */
export function addsRoutes(node: Node): boolean {
  if (node.type === "closure_expression") return false;
  const [body, result] = [textAt(node, "body"), textAt(node, "return_type")];
  const signature = `${textAt(node, "parameters")} ${result}`;
  if (ADDS_ROUTES.test(body) || ROUTER_TYPE.test(signature)) return true;
  if (FILLS_ROUTER.test(body) && (/\bApp::new\(/.test(body) || MAY_BE_ROUTER.test(result))) return true;
  // An extension trait's method gives its own receiver back.
  if (result === "Self" && /\bself\s*\.(?:service|configure)\(/.test(body)) return true;
  return /\.(?:route_)?layer\(/.test(body) && /\b(?:axum::serve|into_make_service)/.test(body);
}
