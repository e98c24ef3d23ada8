// What one walk of a file collects. Terms are worked out after it, once every binding is known.

import { signatureOf } from "../../../analysis/extract/symbols.ts";
import { bounded, type Later } from "../../../analysis/extract/terms.ts";
import type { Arguments, Binding, Definition, DefinitionKind, Term, UrlLiteral, Use } from "../../../model/symbols.ts";
import { FOREIGN, UNKNOWN } from "../../../model/symbols.ts";
import { bindingOf, type Script } from "../syntax.ts";
import type { Tree } from "../tree.ts";

/** A name that the file binds. */
export interface Local {
  /** How a use of it is written, if it is a definition or an import. */
  named?: Term;
  /** Its annotation, which then settles its value. */
  declared?: Later | undefined;
  /** Whatever is assigned to it. */
  assigned: Later[];
  /** It was taken out of an object, so a call of it is a call of that member. */
  isMember?: boolean;
  /** Its value, once that is worked out. */
  term?: Term;
}

/** A definition that is named `at` one node and spans another. A module's own come from `declarationsOf`. */
export interface Head {
  name: string;
  kind: DefinitionKind;
  at: Tree;
  whole?: Tree;
}

/** Where the walk is. */
export interface Place {
  /** The innermost definition. */
  in: number | undefined;
  /** The value of `this`. */
  self: Term;
  /** The class whose bases `super` means. */
  home: number | undefined;
  /** What the innermost function returns; undefined outside any. */
  returns: Later[] | undefined;
  /** That function is the innermost definition itself, and not a callback within it. */
  isNamed: boolean;
}

/** A use whose term is not yet known. */
export interface Pending {
  node: Tree;
  use: Use;
  in: number | undefined;
  qualifier: boolean;
  /** In place of the node's own. */
  term?: Later | undefined;
  arguments?: Arguments;
  implicit?: true;
}

/** The place of a file's top level. */
export const TOP: Place = { in: undefined, self: FOREIGN, home: undefined, returns: undefined, isNamed: false };

const COMMENT = /\/\*.*?\*\/|(?<=^|\s)\/\/[^\n]*/gs;

/** The state of one file's extraction. */
export class Reader {
  readonly source: Script;
  readonly definitions: Definition[] = [];
  readonly pending: Pending[] = [];
  readonly imports: Binding[] = [];
  readonly exports: Binding[] = [];
  readonly reexports: Term[] = [];
  readonly callbacks: [number, number][] = [];
  readonly urls: UrlLiteral[] = [];
  /** Values and types are bound apart, and one name may be both. */
  readonly values = new Map<string, Local>();
  readonly types = new Map<string, Later>();
  /** The terms of nodes that only the walk can give: `this`, `super`, functions and classes. */
  readonly known = new Map<Tree, Later>();
  /** The types that object literals and their properties are expected to have, which type their functions' parameters. */
  readonly expected = new Map<Tree, Later>();
  /** Where `instanceof` has shown a variable's class. */
  readonly narrowed = new Map<string, { within: Tree; type: Tree }[]>();
  /** What is left to do after the walk. */
  readonly afterwards: (() => void)[] = [];
  /** What is left to do after that. */
  readonly lastly: (() => void)[] = [];
  /** The values that have been defined as exports. */
  readonly exported = new Map<Tree, Term>();
  /** The private members. */
  readonly hidden = new Set<number>();
  /** The strings that have been read as part of a URL. */
  readonly joined = new Set<Tree>();

  constructor(source: Script) {
    this.source = source;
  }

  lineAt(offset: number): number {
    return this.source.lineOf({ span: { start: offset, end: offset, ctxt: 0 } });
  }

  textBetween(start: number, end: number): string {
    return this.source.textOf({ span: { start, end: Math.min(end, start + 4000), ctxt: 0 } });
  }

  /** The binding of an identifier, made on first sight, since an assignment may come before the declaration. */
  local(identifier: Tree): Local {
    const key = bindingOf(identifier);
    const local = this.values.get(key) ?? { assigned: [] };
    this.values.set(key, local);
    return local;
  }

  use(node: Tree, use: Use, place: Place, qualifier = false, term?: Later): void {
    this.pending.push({ node, use, in: place.in, qualifier, term });
  }

  /** Notes a use of a member that its holder may not have. */
  imply(node: Tree, term: Term, place: Place): void {
    this.pending.push({
      node,
      use: "reference",
      in: place.in,
      qualifier: false,
      term: () => bounded(term),
      implicit: true,
    });
  }

  /** Adds a definition, and returns its index. */
  define({ name, kind, at, whole = at }: Head, head: string, place: Place): number {
    const line = this.lineAt(at.span.start);
    const decorator = (whole.function ?? whole).decorators?.[0];
    const startLine = this.lineAt(Math.min(at.span.start, whole.span.start, (decorator ?? whole).span.start));
    const signature = signatureOf(head.includes("/") ? head.replace(COMMENT, "") : head);
    const definition: Definition = { name, kind, line, endLine: this.lineAt(whole.span.end - 1), signature };
    if (startLine < line) definition.startLine = startLine;
    if (place.in !== undefined) definition.parent = place.in;
    return this.definitions.push(definition) - 1;
  }

  /** Sets fields of a definition. */
  describe(index: number, fields: Partial<Definition>): void {
    Object.assign(this.definitions[index] ?? {}, fields);
  }

  /** Sets a definition's value after the walk. */
  valueLater(index: number, value: Later): void {
    this.afterwards.push(() => {
      const term = value();
      if (term !== UNKNOWN) this.describe(index, { value: term });
    });
  }

  /** A node's text up to its body, without its decorators. */
  headOf(node: Tree, end: number | undefined): string {
    const lastDecorator = (node.function ?? node).decorators?.at(-1);
    const start = Math.max(node.span.start, lastDecorator?.span.end ?? 0);
    return this.textBetween(start, end ?? node.span.end).replace(/^\s*(?:export\s+)?(?:default\s+(?=\w))?/, "");
  }
}
