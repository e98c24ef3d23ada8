// The larger part of a file's symbols. Its references are stored by name, so that a question decodes only those it is about.
import { append } from "../../base/lists.ts";
import { asciiJson } from "../../base/text.ts";
import { type FileSymbols, type Reference, type Term, USES } from "../../model/symbols.ts";

/** The fields that are stored in a body. */
export type BodyFields = Pick<FileSymbols, "references" | "callbacks" | "signals">;

type Name = string | undefined;

/** A reference, after its position in the file. */
type Row = [position: number, term: Term, use: number, line: number, holder: number, rest?: Partial<Reference>];

// JSON escapes both, so neither is in a name or a row.
const [BEFORE_NAME, AFTER_NAME] = ["\x1e", "\x1f"];

/** Each look-up searches the whole text, so after this many all of it is decoded. */
const MOST_LOOK_UPS = 48;

const NONE: readonly Reference[] = [];

const headingOf = (name: Name): string => BEFORE_NAME + asciiJson(name ?? null) + AFTER_NAME;

/** A body's text. `nameOf` gives the name by which a reference is found. */
export function encodeBody({ references, ...others }: BodyFields, nameOf: (reference: Reference) => Name): string {
  const rows = new Map<Name, Row[]>();
  for (const [position, reference] of references.entries()) {
    const { term, use, line, in: holder = -1, ...rest } = reference;
    const row: Row = [position, term, USES.indexOf(use), line, holder];
    if (Object.keys(rest).length > 0) row.push(rest);
    append(rows, nameOf(reference), row);
  }
  return asciiJson(others) + [...rows].map(([name, own]) => headingOf(name) + asciiJson(own)).join("");
}

function referenceOf([, term, use, line, holder, rest]: Row): Reference {
  const reference: Reference = { term, use: USES[use] ?? "reference", line };
  if (holder >= 0) reference.in = holder;
  return rest ? Object.assign(reference, rest) : reference;
}

/** A body that is decoded as far as it is read. A reference is always the same object. */
export class FileBody {
  /** What is still to be decoded is in it. */
  #text: string;
  readonly #onDecode: ((length: number) => void) | undefined;
  #others: Omit<BodyFields, "references"> | undefined;
  readonly #looked = new Map<Name, readonly Reference[]>();
  #whole: { references: Reference[]; byName: Map<Name, readonly Reference[]> } | undefined;

  /** `onDecode` hears how much of the text has been decoded, each time that some is. */
  constructor(text = "{}", onDecode?: (length: number) => void) {
    this.#text = text;
    this.#onDecode = onDecode;
  }

  /** The JSON from a position up to the next name. */
  #decode(start: number): unknown {
    const end = this.#text.indexOf(BEFORE_NAME, start);
    const json = this.#text.slice(start, end < 0 ? undefined : end);
    this.#onDecode?.(json.length);
    return JSON.parse(json);
  }

  get #rest(): Omit<BodyFields, "references"> {
    this.#others ??= this.#decode(0) as Omit<BodyFields, "references">;
    return this.#others;
  }

  get #all(): { references: Reference[]; byName: ReadonlyMap<Name, readonly Reference[]> } {
    if (this.#whole) return this.#whole;
    const [references, byName] = [[] as Reference[], new Map<Name, readonly Reference[]>()];
    const [others = "", ...parts] = this.#text.split(BEFORE_NAME);
    for (const part of parts) {
      const [name, rows] = JSON.parse(`[${part.replace(AFTER_NAME, ",")}]`) as [Name | null, Row[]];
      const own = this.#looked.get(name ?? undefined) ?? rows.map(referenceOf);
      byName.set(name ?? undefined, own);
      for (const [at, [position]] of rows.entries()) references[position] = own[at] as Reference;
    }
    this.#onDecode?.(this.#text.length - others.length);
    this.#others ??= JSON.parse(others) as Omit<BodyFields, "references">;
    this.#text = "";
    this.#looked.clear();
    this.#whole = { references, byName };
    return this.#whole;
  }

  get callbacks(): BodyFields["callbacks"] {
    return this.#rest.callbacks;
  }

  get signals(): BodyFields["signals"] {
    return this.#rest.signals;
  }

  /** Every reference, in the extractor's order. */
  get references(): readonly Reference[] {
    return this.#all.references;
  }

  /** The same, by the name that they end in. */
  get byName(): ReadonlyMap<Name, readonly Reference[]> {
    return this.#all.byName;
  }

  /** The references that end in a name. */
  named(name: Name): readonly Reference[] {
    let own = this.#looked.get(name);
    if (own) return own;
    if (this.#whole || this.#looked.size >= MOST_LOOK_UPS) return this.byName.get(name) ?? NONE;
    const heading = headingOf(name);
    const at = this.#text.indexOf(heading);
    own = at < 0 ? NONE : (this.#decode(at + heading.length) as Row[]).map(referenceOf);
    this.#looked.set(name, own);
    return own;
  }
}
