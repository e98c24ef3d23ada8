// The queries in some lines of code: the calls of an ORM, by its rows, and the strings of SQL.
import { memoized } from "../../base/memoized.ts";
import { languageOf } from "../../languages/list.ts";
import { allOf, type Flow, type Get, headOf, type Literal, type Name, nameOf, textOf } from "../../model/flow.ts";
import type { Model } from "../../model/project-map.ts";
import type { Orm } from "../../model/tables.ts";
import type { Code } from "../access/code.ts";
import type { Range } from "../symbols/handlers.ts";
import { type Declared, isCode } from "../symbols/table.ts";
import { Schema, type Table } from "./schema.ts";
import { Source } from "./source.ts";
import { tablesInSql } from "./sql.ts";
import { GIVES_RECORD, type Subject, Subjects, spelled } from "./subjects.ts";

/** A read or a write of a model, or of a table that is no model. */
export interface TableUse {
  name: string;
  use: "read" | "write";
  line: number;
}

type Head = Name | Get;

/** The keys under a relation by which a query writes the related records too. */
const NESTED_WRITE = /^(?:create|update|upsert|delete|connectOrCreate)(?:Many)?$/;
const CHANGES_RECEIVER = /^(?:set|add|remove|update|mark|change)(?:[A-Z_]\w*)$|^(?:append|Add|Remove|Clear)$/;
const CHANGES_ARGUMENT = /^(?:setattr|assign|wrap|createForm|Entry|populate_obj)$/;
const READING_HELPER = /^_?(?:get|find|fetch|load|list|search|select|count|exists)|query$|paginate/i;
const WRITING_HELPER = /^_?(?:create|insert|update|upsert|delete|remove|save|bulk)/i;

/** One ORM's queries. */
class OrmQueries {
  readonly subjects: Subjects;
  readonly orm: Orm;
  readonly #code: Code;
  readonly #schema: Schema;

  constructor(code: Code, schema: Schema, orm: Orm, sourceOf: (path: string) => Source) {
    this.subjects = new Subjects(code, schema, orm, sourceOf);
    this.orm = orm;
    this.#code = code;
    this.#schema = schema;
  }

  /** Whether a query only chooses the rows that the rest of its statement writes. */
  #leadsToWrite(source: Source, head: Head): boolean {
    const { methods, stores } = this.orm;
    let [inner, isFetched]: [Flow, boolean] = [head, GIVES_RECORD.test(head.name)];
    for (const up of source.tree.around(head)) {
      if (up.kind === "get") {
        if (!isFetched && (methods.writes.test(up.name) || /^(?:new|build|make)$/.test(up.name)))
          return !methods.reads.test(up.name);
        isFetched ||= GIVES_RECORD.test(up.name);
      } else if (up.kind !== "call") return up.kind === "set" && up.target === head;
      else if (up.callee !== inner) {
        const callee = headOf(up);
        return callee !== undefined && stores?.test(spelled(callee)) === true && (!isFetched || !this.orm.flushes);
      }
      inner = up;
    }
    return false;
  }

  /** The models and relations that the arguments of a query name. */
  #joined(source: Source, from: Table, given: Flow, found: [Table, isWrite: boolean][]): void {
    const follow = (path: string, isWrite = false): Table | undefined => {
      let [table, last]: [Table, Table | undefined] = [from, undefined];
      for (const word of path.replace(/[: ].*/s, "").split(/\.|__/)) {
        const next = this.#schema.related(table, word)?.table;
        if (!next) continue;
        table = last = next;
        found.push([next, isWrite]);
      }
      return last;
    };
    if (given.kind === "literal") follow(textOf(given) ?? "");
    else if (given.kind === "list") for (const item of given.items) this.#joined(source, from, item, found);
    else if (given.kind === "function") follow(allOf("get", given).toReversed().map(nameOf).join("."));
    else if (given.kind === "pair") {
      const keys =
        given.value.kind === "list"
          ? given.value.items.map((each) => (each.kind === "pair" && textOf(each.key)) || "")
          : [];
      const key = textOf(given.key) ?? "";
      // Comparing a foreign key, or connecting a record by its key, joins nothing.
      const isKeyOnly = keys.some((each) => /^(?:dis)?connect$/.test(each)) || (this.orm.fields && !key.includes("__"));
      if (isKeyOnly || textOf(given.value) === "false") return;
      const inner = follow(
        key,
        keys.some((each) => NESTED_WRITE.test(each)),
      );
      if (inner || given.value.kind === "list" || /^(?:model|include|path|populate)$/.test(key))
        this.#joined(source, inner ?? from, given.value, found);
    } else {
      const subject = this.subjects.of(source, given);
      if (subject?.kind === "query") found.push([subject.table, false]);
    }
  }

  /** The model that a chain of calls selects at or after a link, as in `preload("seeds").find(pots)`. */
  #selectedAfter(source: Source, head: Head): Subject | undefined {
    const chain = [head, ...source.tree.around(head)];
    const end = chain.findIndex(({ kind }) => kind !== "get" && kind !== "call" && kind !== "name");
    const links = chain.slice(0, end).filter((each) => each.kind === "get");
    const selecting = links.find((each) => this.orm.selects?.test(spelled(each)));
    return selecting && this.subjects.givenTo(source, selecting)[0];
  }

  /** The records that the function around a call changes. */
  #changedAround(source: Source, head: Head): Subject[] {
    const owner = source.tree.around(head).find((each) => each.kind === "function");
    if (!owner) return [];
    const holders = allOf("set", owner).flatMap(({ target }) => (target.kind === "get" ? target : []));
    const calls = allOf("call", owner).flatMap((call) => headOf(call) ?? []);
    return [
      ...[...holders, ...calls.filter(({ name }) => CHANGES_RECEIVER.test(name))].flatMap(
        (each) => this.subjects.receiverOf(source, each) ?? [],
      ),
      ...calls.filter(({ name }) => CHANGES_ARGUMENT.test(name)).flatMap((each) => this.subjects.givenTo(source, each)),
    ].filter(({ kind }) => kind === "record");
  }

  /** The model that an argument names, as a class or in a string. */
  #modelNamedBy(source: Source, given: Flow): Table | undefined {
    const value = given.kind === "pair" ? given.value : given;
    const name =
      value.kind === "name"
        ? value.name
        : value.kind === "literal" && typeof value.value === "string"
          ? value.value
          : "";
    const table = /^\w{1,60}$/.test(name) ? this.#schema.named(name, this.orm.id) : undefined;
    if (value.kind !== "name" || !table) return table;
    return this.#code.symbolsAt(source.path, value).some((each) => this.#schema.declaredBy(each)) ? table : undefined;
  }

  /** What one of the project's own functions does with a model that it is given, as `get_or_404(User, id)` is, by its name. */
  #givenToHelper(source: Source, head: Head, { definition }: Declared): [Table, isWrite: boolean][] {
    const isWrite = WRITING_HELPER.test(head.name);
    if (!isWrite && !READING_HELPER.test(head.name)) return [];
    return (source.tree.callOf(head)?.args ?? []).flatMap((given, at): [Table, boolean][] => {
      const table = this.#modelNamedBy(source, given);
      const [parameter, value] =
        given.kind === "pair" ? [textOf(given.key), given.value] : [definition.parameters?.[at]?.name, given];
      return table && (value.kind === "name" || /^\$?(?:model|table)/i.test(parameter ?? "")) ? [[table, isWrite]] : [];
    });
  }

  /** The tables that a call is given. A record that one of the project's own functions is given is left to that function. */
  #given(source: Source, head: Head): [Table, isWrite: boolean][] {
    const { selects, stores } = this.orm;
    const [reads, writes] = [selects?.test(spelled(head)), stores?.test(spelled(head))];
    const isNamed = source.tree.callOf(head)?.args.some((each) => this.#modelNamedBy(source, each));
    const [helper] = reads || writes || isNamed ? this.#code.symbolsAt(source.path, head).filter(isCode) : [];
    if (helper) return this.#givenToHelper(source, head, helper);
    const given = reads || writes ? this.subjects.givenTo(source, head) : [];
    // In `find(User, id)` only the first counts, and a record is never a table to select from unless it is filled.
    const read =
      reads && !this.#leadsToWrite(source, head) ? given.filter(({ kind }, at) => kind === "query" || at === 0) : [];
    return [
      ...read.map(({ table }): [Table, boolean] => [table, false]),
      ...given.slice(0, writes ? 1 : 0).map(({ table }): [Table, boolean] => [table, true]),
    ];
  }

  /** The set of rows that a member is, where no method of it follows. */
  #wholeSet(source: Source, head: Head): Subject | undefined {
    const { sets } = this.orm;
    if (!sets || head.kind !== "get" || source.tree.callOf(head) || source.tree.parentOf(head)?.kind === "get")
      return undefined;
    const isSet = this.#code.symbolsAt(source.path, head).some(({ definition }) => sets.test(definition.signature));
    return isSet ? this.subjects.of(source, head) : undefined;
  }

  /** The tables that one name or member reads and writes. */
  at(source: Source, head: Head): [Table, isWrite: boolean][] {
    const { methods, flushes, isLazy } = this.orm;
    const { name } = head;
    const call = source.tree.callOf(head);
    const found = call ? this.#given(source, head) : [];
    if (flushes?.test(spelled(head)))
      for (const { table } of this.#changedAround(source, head)) found.push([table, true]);
    const related = isLazy ? this.subjects.relatedBy(source, head) : this.#wholeSet(source, head);
    if (related) return this.#leadsToWrite(source, head) ? found : [...found, [related.table, false]];
    const [reads, writes, saves, joins] = [methods.reads, methods.writes, methods.saves, methods.joins].map((each) =>
      each?.test(name),
    );
    const isUsed = call !== undefined || this.#code.rulesOf(source.path)?.callsBare || name === "query";
    const receiver = isUsed && (reads || writes || saves || joins) ? this.subjects.receiverOf(source, head) : undefined;
    if (receiver && { query: writes, record: saves, list: false }[receiver.kind]) found.push([receiver.table, true]);
    if (receiver?.kind === "query" && reads && !this.#leadsToWrite(source, head)) found.push([receiver.table, false]);
    const joined =
      joins && (receiver ? (receiver.kind === "query" || !reads) && receiver : this.#selectedAfter(source, head));
    if (joined) for (const given of call?.args ?? []) this.#joined(source, joined.table, given, found);
    return found;
  }
}

/** A string with all that is added to it, and `?` for each part that is computed. */
function wholeText(flow: Flow): string {
  if (flow.kind === "operation" && flow.operator === "+") return flow.operands.map(wholeText).join("");
  return flow.kind === "literal" ? String(flow.value) : "?";
}

/** The queries of a project. */
export class Queries {
  readonly schema: Schema;
  readonly sourceOf: (path: string) => Source;
  readonly #code: Code;
  readonly #orms: ReadonlyMap<string | undefined, OrmQueries[]>;

  /** `orms` has the rows of each language, by its id. */
  constructor(code: Code, models: readonly Model[], orms: ReadonlyMap<string, readonly Orm[]>) {
    this.#code = code;
    this.schema = new Schema(code.uses.resolver, models);
    this.sourceOf = memoized((path: string) => new Source(code, path));
    const used = new Set(models.map(({ framework }) => framework));
    const readersOf = (rows: readonly Orm[]): OrmQueries[] =>
      rows.filter(({ id }) => used.has(id)).map((orm) => new OrmQueries(code, this.schema, orm, this.sourceOf));
    this.#orms = new Map([...orms].map(([language, rows]) => [language, readersOf(rows)]));
  }

  #ormsOf(path: string): OrmQueries[] {
    return this.#orms.get(languageOf(path)?.id) ?? [];
  }

  #inSql(source: Source, literal: Literal): TableUse[] {
    let whole: Flow = literal;
    for (const up of source.tree.around(literal)) {
      if (up.kind !== "operation" || up.operator !== "+") break;
      whole = up;
    }
    if (typeof literal.value !== "string" || allOf("literal", whole)[0] !== literal) return [];
    // A string that stands alone documents its function.
    if (source.tree.parentOf(whole)?.kind === "block" && !this.#code.rulesOf(source.path)?.returnsLast) return [];
    const text = wholeText(whole).replace(/\\[nrt]/g, " ");
    return tablesInSql(text).flatMap(({ name, isWrite, isCertain, offset }) => {
      const model = this.schema.ofTable(name);
      const line = literal.line + (text.slice(0, offset).match(/\n/g)?.length ?? 0);
      return model || isCertain ? { name: model?.name ?? name, use: isWrite ? "write" : "read", line } : [];
    });
  }

  /** What some lines read and write by themselves. */
  in({ file, from, to }: Range): TableUse[] {
    const [source, orms] = [this.sourceOf(file.path), this.#ormsOf(file.path)];
    return source.tree.within(from, to).flatMap((flow): TableUse[] => {
      if (flow.kind === "literal") return this.#inSql(source, flow);
      if (flow.kind !== "name" && flow.kind !== "get") return [];
      return orms
        .flatMap((orm) => orm.at(source, flow))
        .map(([{ name }, isWrite]) => ({ name, use: isWrite ? "write" : "read", line: flow.line }));
    });
  }

  /** The methods of models that some lines call, on receivers whose type the index does not know. */
  methodsIn({ file, from, to }: Range): { head: Head; method: Declared }[] {
    const source = this.sourceOf(file.path);
    const orms = this.#ormsOf(file.path).filter(({ orm }) => orm.isLazy);
    return (orms.length > 0 ? source.tree.within(from, to) : [])
      .filter((flow) => flow.kind === "get")
      .filter((head) => this.#code.symbolsAt(file.path, head).length === 0)
      .flatMap((head) =>
        orms
          .flatMap(({ subjects }) => subjects.membersAt(source, head))
          .filter(isCode)
          .map((method) => ({ head, method })),
      );
  }

  /** The model that a class stands for, as a generic view does. */
  heldBy(type: Declared): Table | undefined {
    return this.#ormsOf(type.file.path).flatMap(({ orm, subjects }) => (orm.fields && subjects.heldBy(type)) || [])[0]
      ?.table;
  }

  /** The methods of a handler's class that a framework runs first, to load its records. */
  loadersOf({ file, parent }: Declared): Declared[] {
    const names = this.#ormsOf(file.path).flatMap(({ orm }) => orm.loader ?? []);
    return (names.length > 0 && parent ? parent.children : []).filter((member) => {
      const flow = this.#code.codeOf(member);
      return flow?.kind === "function" && flow.decorators.some((each) => names.includes(nameOf(each)));
    });
  }

  /** The models that a framework loads for a handler's parameters. */
  boundTo(handler: Declared): TableUse[] {
    const [{ file, definition }, flow] = [handler, this.#code.codeOf(handler)];
    const types = flow?.kind === "function" ? flow.parameters.map(({ type }) => type) : [];
    return this.#ormsOf(file.path)
      .flatMap(({ orm, subjects }) =>
        (orm.bindsParameters ? types : []).flatMap((type) => subjects.ofType(this.sourceOf(file.path), type) ?? []),
      )
      .flatMap(({ table, kind }): TableUse[] =>
        kind === "record" ? [{ name: table.name, use: "read", line: definition.line }] : [],
      );
  }
}
