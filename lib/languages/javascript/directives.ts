// Where a file has a directive that a framework gives meaning to, such as "use server".
import type { ModuleItem, Node, Span } from "@swc/core";
import type { Outline } from "../../model/facts.ts";
import type { Scan } from "./scan.ts";
import { keyName, literalText, type Script } from "./syntax.ts";

type Directives = NonNullable<Outline["directives"]>;

/** What the nodes that name a function, or hold its statements, have. */
interface Holder extends Partial<Record<"identifier" | "id" | "key", Node>> {
  span?: Span;
  stmts?: ModuleItem[];
}

/** The strings with which a module or a body starts. */
function prologueOf(statements: readonly ModuleItem[]): string[] {
  const texts: string[] = [];
  for (const statement of statements) {
    const text = statement.type === "ExpressionStatement" ? literalText(statement.expression) : undefined;
    if (text === undefined) break;
    texts.push(text);
  }
  return texts;
}

/** The known directives of the module and of its functions. A function has the nearest name that it is under. */
export function directivesOf(source: Script, { hasPrologues }: Scan): Directives {
  const found: Directives = prologueOf(source.items).map((text) => [text, "", 1]);
  const visit = (node: Holder, outer: string, line: number): void => {
    const named = node.identifier ?? node.id ?? node.key;
    const name = (named && keyName(named)) ?? outer;
    const at = named && "span" in named ? source.lineOf(named as { span: Span }) : line;
    for (const text of prologueOf(node.stmts ?? []))
      found.push([text, name, at || source.lineOf(node as { span: Span })]);
    for (const child of Object.values(node)) {
      // A function in a body does not take the name of the one around it.
      if (typeof child === "object" && child !== null)
        visit(child, node.stmts ? `${name.replace(/\.anonymous$/, "")}.anonymous` : name, node.stmts ? 0 : at);
    }
  };
  if (hasPrologues) visit(source.items as Holder, "default", 0);
  return found.filter(([text]) => source.frameworks.directives.includes(text));
}
