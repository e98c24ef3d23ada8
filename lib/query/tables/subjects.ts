// Which model an expression stands for: its table, a query of it, or its records. The symbol index is asked first where it
// knows types, and the flow of the file fills in locals, repositories and chains of library calls.
import { isTerm } from "../../analysis/extract/terms.ts";
import { memoized } from "../../base/memoized.ts";
import { allOf, type Flow, type Get, headOf, type Name, nameOf, textOf } from "../../model/flow.ts";
import { type Term, UNKNOWN } from "../../model/symbols.ts";
import type { Orm } from "../../model/tables.ts";
import type { Code } from "../access/code.ts";
import { looseName } from "../near.ts";
import { holderOf } from "../symbols/meaning.ts";
import { ownersOf } from "../symbols/members.ts";
import { type Declared, isCode, isType, symbolAt } from "../symbols/table.ts";
import { is, type Referent } from "../symbols/values.ts";
import type { Schema, Table } from "./schema.ts";
import type { Source } from "./source.ts";

/** A `query` is also the model itself, or its repository. A `list` is in memory, and its methods run no query. */
export interface Subject {
  table: Table;
  kind: "query" | "record" | "list";
}

/** The methods that give one record. ORMs name them much alike. */
export const GIVES_RECORD =
  /^(?:a?get(?:_o\w+|One\w*|Reference\w*|ById\w*)?$|find(?:!?$|_by|_or|_sole|One|ById|ByPk|Or|Unique|First|Async)|first|last|single|sole|take!?$|one|scalar(?:$|_)|new$|build$|create(?:!|_\w+)?$|make$|model_validate|from_orm|findBy)/i;

/** Those that give records in memory, and the types of such lists. */
const GIVES_LIST = /^(?:find_?(?:All|Many)|getMany|to_?(?:List|Array|a$|Dictionary|HashSet)|AsEnumerable)/i;
const LIST_TYPE = /List|Set$|Collection|Enumerable|Iterable|Vec|Sequence|^list$/;

/** The methods that give what they are called on, or what is in it. */
const UNWRAPS =
  /^(?:\[\]|unwrap\w*|expect|ok_or\w*|map_err|orElse\w*|get|into(?:_active_model)?|clone|exec|fill|forceFill|fresh|reload)$/;

const MAX_DEPTH = 40;

/** `receiver.name`, as the rows of an ORM match it. */
export function spelled(head: Name | Get): string {
  return `${head.kind === "get" ? nameOf(head.of) : ""}.${head.name}`;
}

function as(kind: Subject["kind"], subject: Pick<Subject, "table"> | undefined): Subject | undefined {
  return subject && { table: subject.table, kind };
}

function firstOf<Item>(items: Iterable<Item>, find: (item: Item) => Subject | undefined): Subject | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}

/** The subjects of one ORM. */
export class Subjects {
  readonly #code: Code;
  readonly #schema: Schema;
  readonly #orm: Orm;
  readonly #sourceOf: (path: string) => Source;
  readonly #known = new Map<Flow | Declared, Subject | undefined>();
  #depth = 0;

  constructor(code: Code, schema: Schema, orm: Orm, sourceOf: (path: string) => Source) {
    this.#code = code;
    this.#schema = schema;
    this.#orm = orm;
    this.#sourceOf = sourceOf;
  }

  /** Works a subject out once. One that leads back to itself is nothing. */
  #remember(key: Flow | Declared, find: () => Subject | undefined): Subject | undefined {
    if (this.#known.has(key) || this.#depth > MAX_DEPTH) return this.#known.get(key);
    this.#known.set(key, undefined);
    this.#depth++;
    const found = find();
    this.#depth--;
    this.#known.set(key, found);
    return found;
  }

  #matching(pattern: RegExp | undefined, text: string): Subject | undefined {
    const name = pattern?.exec(text)?.slice(1).find(Boolean);
    const table = name && this.#schema.named(name, this.#orm.id);
    return table ? { table, kind: "query" } : undefined;
  }

  #model(symbol: Declared): Subject | undefined {
    const table = this.#schema.declaredBy(symbol);
    return table?.framework === this.#orm.id ? { table, kind: "query" } : undefined;
  }

  /** A type's signature, after its attributes. */
  #headOf({ file, definition: { startLine, line, signature } }: Declared): string {
    const attributes =
      startLine && this.#orm.holders
        ? this.#code
            .read(file.path)
            .split("\n", line - 1)
            .slice(startLine - 1)
        : [];
    return [...attributes, signature].join("\n");
  }

  /** The model that a class is the repository of, or that it names in a field as a generic view or a form does. */
  readonly heldBy = memoized((type: Declared): Subject | undefined =>
    firstOf(this.#code.supertypesOf(type), (each) => {
      const fields = each.children.filter(({ definition }) => this.#orm.fields?.includes(definition.name));
      return (
        this.#matching(this.#orm.holders, this.#headOf(each)) ??
        as(
          "query",
          firstOf(fields, (field) => this.#ofSymbol(field)),
        )
      );
    }),
  );

  #ofInstance(type: Declared): Subject | undefined {
    const model = firstOf(this.#code.supertypesOf(type), (each) => this.#model(each));
    return as("record", model) ?? this.heldBy(type);
  }

  #ofValues(values: readonly Referent[]): Subject | undefined {
    return firstOf(values, (value) => {
      if (is("symbol", value)) return value.possible ? undefined : this.#ofSymbol(value.symbol);
      if (is("instance", value)) return this.#ofInstance(value.type);
      if (!is("list", value)) return undefined;
      const items = value.items().filter((each) => is("instance", each));
      return as(value.isQuery ? "query" : "list", this.#ofValues(items));
    });
  }

  /** What a class stands for, what a variable holds, or what a function returns. */
  #ofSymbol(symbol: Declared): Subject | undefined {
    return this.#remember(symbol, () => {
      const model = this.#model(symbol);
      if (model || isType(symbol)) return model ?? this.heldBy(symbol);
      const { resolver } = this.#code.uses;
      const { signature } = symbol.definition;
      const declared = this.#matching(this.#orm.holders, isCode(symbol) ? signature.replace(/\(.*\)/s, "") : signature);
      const typed = declared ?? this.#ofValues(resolver.declaredValue(symbol, { file: symbol.file, at: symbol }));
      const flow = typed && typed.kind !== "list" ? undefined : this.#code.codeOf(symbol);
      if (!flow) return typed;
      const last = flow.kind === "function" && flow.body?.kind === "block" ? flow.body.items.slice(-1) : [];
      const results = flow.kind === "function" ? [...allOf("return", flow).map(({ value }) => value), ...last] : [flow];
      return typed ?? firstOf(results, (each) => this.of(this.#sourceOf(symbol.file.path), each));
    });
  }

  /** What the index makes of a name, or of a term that is built from the name's. */
  #indexed(source: Source, head: Name | Get, ask: (term: Term) => Term | undefined): Subject | undefined {
    const site = source.siteOf(head);
    const term = site && ask(site.reference.term);
    if (term === undefined || !site) return undefined;
    return this.#ofValues(this.#code.uses.resolver.evaluate(term, { file: site.file, at: holderOf(site) }));
  }

  /** A value of a type that is written out. */
  ofType(source: Source, type: Flow | undefined): Subject | undefined {
    if (!type) return undefined;
    if (type.kind === "other" || type.kind === "operation")
      return firstOf(type.kind === "operation" ? type.operands : type.items, (each) => this.ofType(source, each));
    if (type.kind === "call") {
      const given = [...(type.typeArguments ?? []), ...type.args];
      const holder = this.#matching(this.#orm.holders, `${nameOf(type)}<${nameOf(given[0])}>`);
      const kind = /Queryable|QuerySet/.test(nameOf(type)) ? "query" : LIST_TYPE.test(nameOf(type)) ? "list" : "record";
      return (
        holder ??
        as(
          kind,
          firstOf(given, (each) => this.ofType(source, each)),
        )
      );
    }
    const head = headOf(type);
    return (
      head &&
      (this.#indexed(source, head, (term) => ["instance", term]) ??
        as("record", this.#matching(this.#orm.named, spelled(head))))
    );
  }

  #ofLocal(source: Source, name: Name): Subject | undefined {
    return firstOf(source.bindingsOf(name), ({ type, value, items, owner }) => {
      // A scope, or a block within a query, is given that query.
      if (owner && nameOf(type) === "Builder")
        return as("query", (items && this.of(source, items)) ?? this.#ofThis(source, name.line));
      const held =
        this.ofType(source, type) ?? (value && this.of(source, value)) ?? as("record", items && this.of(source, items));
      const symbol = !held && owner && source.file && symbolAt(source.file, owner.line);
      const declared = symbol ? symbol.definition.parameters?.find((each) => each.name === name.name) : undefined;
      if (!symbol || !declared || symbol.definition.line !== owner?.line) return held;
      return this.#ofValues(this.#code.uses.resolver.evaluate(declared.value, { file: symbol.file, at: symbol }));
    });
  }

  /** What `this` is on a line. */
  #ofThis(source: Source, line: number): Subject | undefined {
    const at = source.file && symbolAt(source.file, line);
    const type = at && (isType(at) ? at : ownersOf(this.#code.uses.resolver, at).find(isType));
    const found = type && this.#ofInstance(type);
    return at && (at === type || at.definition.static) ? as("query", found) : found;
  }

  /** What a member is used on. A bare name is a member of `this`, where the language allows that. */
  receiverOf(source: Source, head: Name | Get): Subject | undefined {
    if (head.kind === "name")
      return source.file?.head.implicitThis && source.bindingsOf(head).length === 0
        ? this.#ofThis(source, head.line)
        : undefined;
    const found = this.of(source, head.of);
    if (found) return found;
    const [{ resolver }, site] = [this.#code.uses, source.siteOf(head)];
    const term = site?.reference.term;
    const held = site && isTerm("get", term) ? resolver.holders(term, { file: site.file, at: holderOf(site) }) : [];
    return (
      this.#ofValues(held) ??
      (resolver.opened(held).includes(UNKNOWN) ? this.#namedAfterModel(source, head.of) : undefined)
    );
  }

  /** Where types are seldom declared, a variable or a member that is named after a model holds one of its records. */
  #namedAfterModel(source: Source, flow: Flow): Subject | undefined {
    const bindings = flow.kind === "name" ? source.bindingsOf(flow) : undefined;
    const isMember =
      flow.kind === "get" || (flow.kind === "call" && flow.callee.kind === "get" && flow.args.length === 0);
    const isUntyped = isMember || (bindings?.length && bindings.every(({ type }) => !type));
    if (!this.#orm.isLazy || !(isUntyped || /^current_/.test(nameOf(flow)))) return undefined;
    const name = looseName(nameOf(flow).replace(/^[@$]?(?:current_?)?/, ""));
    const table = this.#schema.named(name, this.#orm.id);
    // The web framework has a session too.
    const head = headOf(flow);
    const isFrameworks = head?.kind === "get" && /^\$?request$/.test(nameOf(head.of)) && name !== "user";
    return table && looseName(table.name) === name && !isFrameworks ? { table, kind: "record" } : undefined;
  }

  /** The project's own members of the model that a member is used on. */
  membersAt(source: Source, head: Name | Get): Declared[] {
    const receiver = this.#code.uses.resolver.named(head.name).length > 0 ? this.receiverOf(source, head) : undefined;
    const type = receiver && receiver.kind !== "list" ? this.#schema.symbolOf(receiver.table) : undefined;
    return type
      ? this.#code
          .membersOf(type, head.name)
          .filter(({ definition }) => receiver?.kind === "record" || definition.static)
      : [];
  }

  /** What a relation of a record or a model leads to. */
  relatedBy(source: Source, head: Name | Get): Subject | undefined {
    const receiver = this.#schema.relationNames.has(head.name) ? this.receiverOf(source, head) : undefined;
    const related = receiver && this.#schema.related(receiver.table, head.name);
    if (!related) return undefined;
    const isQuery = this.#orm.isLazy && (related.many || source.tree.callOf(head) !== undefined);
    return as(isQuery ? "query" : related.many ? "list" : "record", related);
  }

  /** The model that an argument names. A string counts only as the name of a table or a model for a call that `opens` one. */
  givenTo(source: Source, head: Name | Get): Subject[] {
    const { args = [], typeArguments = [] } = source.tree.callOf(head) ?? {};
    const name = this.#orm.opens?.test(spelled(head)) && /table|model/i.test(head.name) ? textOf(args[0]) : undefined;
    const [, written] = /^(?:\w+\.)?(\w+)(?: +(?:as +)?\w+)?$/i.exec(name ?? "") ?? [];
    if (written) {
      const table = this.#schema.ofTable(written) ?? { name: written, framework: this.#orm.id, relations: [] };
      return [{ table, kind: "query" }];
    }
    // A column, as in `select(User.id)` or `select(count(User.id))`, stands for its table.
    const column = (flow: Flow): Subject | undefined => {
      if (flow.kind === "call") return firstOf([...flow.args, flow.callee], column);
      if (flow.kind !== "get") return undefined;
      const holder = this.of(source, flow.of);
      return holder?.kind === "query" ? holder : column(flow.of);
    };
    return [...typeArguments, ...args].flatMap(
      (each) =>
        this.of(source, each) ?? column(each) ?? ((each.kind === "name" && this.#namedAfterModel(source, each)) || []),
    );
  }

  #ofMember(source: Source, head: Name | Get): Subject | undefined {
    const { methods, selects, opens } = this.#orm;
    const { name } = head;
    const kind = GIVES_LIST.test(name) ? "list" : GIVES_RECORD.test(name) ? "record" : "query";
    const isCall = source.tree.callOf(head) !== undefined;
    const related = this.relatedBy(source, head);
    if (related) return related;
    const isLink = [methods.reads, methods.passes, GIVES_RECORD, GIVES_LIST, UNWRAPS].some((names) =>
      names?.test(name),
    );
    const receiver = isLink ? this.receiverOf(source, head) : undefined;
    const [given] =
      isCall && (selects?.test(spelled(head)) || opens?.test(spelled(head))) ? this.givenTo(source, head) : [];
    if (receiver?.kind === "query") return as(kind, receiver);
    if (given) return as(kind, given);
    if (receiver && (UNWRAPS.test(name) || (receiver.kind === "list" && kind === "record")))
      return as("record", receiver);
    const indexed = this.#code.symbolsAt(source.path, head);
    const symbols = indexed.length > 0 || head.kind === "name" ? indexed : this.membersAt(source, head);
    const own =
      firstOf(symbols, (symbol) =>
        this.#ofSymbol(symbol.definition.kind === "constructor" ? (symbol.parent ?? symbol) : symbol),
      ) ?? firstOf(source.valuesOfField(head), (value) => this.of(source, value));
    const isOwnName =
      symbols.some((symbol) => isType(symbol) || isCode(symbol)) &&
      this.#code.rulesOf(source.path)?.returnsLast !== true;
    const found = own ?? (isOwnName ? undefined : this.#matching(this.#orm.named, spelled(head)));
    // Calling a model makes a record.
    const isMade = isCall && !symbols.some((symbol) => symbol.definition.kind !== "constructor" && isCode(symbol));
    const isHolder = symbols.some((symbol) => isType(symbol) && !this.#model(symbol) && this.heldBy(symbol));
    return isMade && !isHolder && found?.kind === "query" && symbols.every(({ definition }) => !definition.generated)
      ? as("record", found)
      : found;
  }

  /** What an expression stands for. */
  of(source: Source, flow: Flow): Subject | undefined {
    return this.#remember(flow, () => {
      const among = (flows: readonly Flow[]): Subject | undefined => firstOf(flows, (each) => this.of(source, each));
      switch (flow.kind) {
        case "name":
          if (flow.name === "this" || flow.name === "super" || source.isReceiver(flow))
            return this.#ofThis(source, flow.line);
          return source.bindingsOf(flow).length > 0
            ? (this.#ofLocal(source, flow) ??
                (/^[A-Z]|Repo|Model/.test(flow.name) ? this.#matching(this.#orm.named, spelled(flow)) : undefined))
            : this.#ofMember(source, flow);
        case "get":
          return flow.name === "class" ? as("query", this.of(source, flow.of)) : this.#ofMember(source, flow);
        case "call":
          if (flow.callee.kind === "name" && /^(?:new|make)$/.test(flow.callee.name) && flow.args[0]?.kind !== "pair")
            return this.ofType(source, flow.args[0]) ?? this.of(source, flow.callee);
          return this.of(source, flow.callee);
        case "operation":
          return /^(?:\?\??|\|\||checked)$/.test(flow.operator) ? among(flow.operands) : undefined;
        case "if":
          return among([flow.yes, flow.no]);
        case "list":
          return as("list", among(flow.items.filter(({ kind }) => kind !== "pair")));
        default:
          return undefined;
      }
    });
  }
}
