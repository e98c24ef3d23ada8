// Where a file has a directive that a framework gives meaning to, such as "use server".
import type { Node, Span } from "@swc/core";
import type { Outline } from "../../model/facts.ts";
import { keyName, literalText, type Script } from "./syntax.ts";

type Directives = NonNullable<Outline["directives"]>;

/** What the nodes that name a function, or hold its statements, have. */
interface Holder extends Partial<Record<"identifier" | "id" | "key", Node>> {
  span?: Span;
  stmts?: Node[];
}

/** The strings with which a module or a body starts. */
function prologueOf(statements: readonly Node[]): string[] {
  const texts = statements.map((each) => literalText("expression" in each ? (each.expression as never) : undefined));
  const end = texts.indexOf(undefined);
  return texts.slice(0, end === -1 ? undefined : end).filter((text) => text !== undefined);
}

/** The known directives of the module and of its functions. A function has the nearest name that it is under. */
export function directivesOf(source: Script, known: readonly string[]): Directives {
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
  if (known.length > 0) visit(source.items as Holder, "default", 0);
  return found.filter(([text]) => known.includes(text));
}
