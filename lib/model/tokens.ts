// A file's code as its parser reads it, so that two versions can be compared without their comments and layout.

/** A file's tokens. */
export interface Tokens {
  /** For each line, the tokens that start on it. Joined, they are the same however the code is laid out. */
  lines: string[];
  /** The first syntax error. It is `sure` unless the parser may only lack some newer syntax. */
  error?: { line: number; reason: string; sure: boolean };
}

/** Works out the tokens of one file's text, whose lines end in "\n". */
export type Tokenizer = (text: string, path: string) => Tokens;

/** The tokens of a text that has no parser: its words. */
export function wordTokens(text: string): Tokens {
  return { lines: text.split("\n").map((line) => (line.match(/\S+/g) ?? []).map((word) => `${word}\0`).join("")) };
}
