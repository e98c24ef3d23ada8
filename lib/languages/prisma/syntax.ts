// Parses Prisma's schema language, for the map and the index. After a syntax error it goes on at the next line.

/** A value: a literal or a name as it is written, with what its brackets hold. A list has no text. */
export interface Value {
  text: string;
  items: Value[];
}

/** A field, a value of an enum, a setting such as `url = env("DB")`, or an attribute of the block such as `@@map`. */
export interface Member {
  name: string;
  line: number;
  /** A field's type, and its `[]` or `?`. */
  type?: string;
  suffix?: string;
  /** A setting's value, or an attribute's arguments. */
  value?: Value;
}

/** A block, such as `model User { … }`. */
export interface Block {
  keyword: string;
  name: string;
  line: number;
  endLine: number;
  members: Member[];
}

// A string or comment that is never closed matches too, so that it is scanned only once.
const TOKEN = /"(?:[^"\\\n]|\\.)*"?|\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|@{0,2}[\p{L}\p{M}\p{N}_.-]+|\[\]|\n|\S/gu;
const KEYWORD = /^(?:model|view|type|enum|datasource|generator)$/;
const NAME = /^[\p{L}_]/u;
const LITERAL = /^(?:"(?:[^\\]|\\.)*"$|[\p{L}\p{N}_-]|\[\]$)/u;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

class Parser {
  readonly blocks: Block[] = [];
  errorLine: number | undefined;
  private readonly tokens: { text: string; line: number }[] = [];
  private at = 0;

  constructor(source: string) {
    let line = 1;
    for (const text of source.match(TOKEN) ?? []) {
      const isClosed = text.startsWith("/*") && text.length > 3 && text.endsWith("*/");
      if (!isClosed && !text.startsWith("//")) this.tokens.push({ text, line });
      if (text === "\n" || isClosed) line += text.split("\n").length - 1;
    }
  }

  /** The next token; "" at the end. */
  private get next(): string {
    return this.tokens[this.at]?.text ?? "";
  }

  private get line(): number {
    return (this.tokens[this.at] ?? this.tokens.at(-1))?.line ?? 1;
  }

  private take(wanted: string): boolean {
    const isNext = this.next === wanted;
    if (isNext) this.at++;
    return isNext;
  }

  private expect(pattern: RegExp): string {
    const text = this.next;
    if (!pattern.test(text)) throw new SyntaxError();
    this.at++;
    return text;
  }

  /** What the brackets that come next hold, if any do. The names of arguments are dropped. */
  private bracketed(): Value[] {
    const items: Value[] = [];
    const closer = Object.hasOwn(CLOSERS, this.next) && CLOSERS[this.expect(/./)];
    for (let hasRoom = true; closer && !this.take(closer); ) {
      if (this.take("\n")) continue;
      if (hasRoom) items.push(this.value());
      else if (this.expect(/^[,:]$/) === ":") items.pop();
      hasRoom = !hasRoom;
    }
    return items;
  }

  private value(start = LITERAL): Value {
    if (this.next === "[" || this.next === "{") return { text: "", items: this.bracketed() };
    return { text: this.expect(start), items: this.next === "(" ? this.bracketed() : [] };
  }

  private member({ keyword }: Block): Member {
    const { line } = this;
    if (this.next.startsWith("@@")) return { name: this.next, line, value: this.value(/^@/) };
    const member: Member = { name: this.expect(NAME), line };
    if (keyword === "datasource" || keyword === "generator") {
      this.expect(/^=$/);
      member.value = this.value();
    } else if (keyword !== "enum") {
      member.type = this.value(NAME).text;
      member.suffix = (this.take("[]") ? "[]" : "") + (this.take("?") ? "?" : "");
    }
    while (/^@[^@]/.test(this.next)) this.value(/^@/);
    return member;
  }

  private open(): Block {
    const { line } = this;
    const block = { keyword: this.expect(KEYWORD), name: this.expect(NAME), line, endLine: line, members: [] };
    this.expect(/^\{$/);
    this.blocks.push(block);
    return block;
  }

  parse(): void {
    let block: Block | undefined;
    while (this.next !== "") {
      if (block) block.endLine = this.line;
      try {
        if (this.take("\n")) continue;
        if (!block) block = this.open();
        else if (this.take("}")) block = undefined;
        else block.members.push(this.member(block));
      } catch (error) {
        if (!(error instanceof SyntaxError)) throw error;
        this.errorLine ??= this.line;
        while (this.next !== "" && this.next !== "\n" && !(block && this.next === "}")) this.at++;
      }
    }
    if (block) this.errorLine ??= this.line;
  }
}

/** A schema's blocks, and the line of its first syntax error. */
export function parseSchema(text: string): { blocks: Block[]; errorLine: number | undefined } {
  const parser = new Parser(text);
  parser.parse();
  return parser;
}
