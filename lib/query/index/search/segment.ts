// A segment is the inverted index of a batch of files. It is written once; a file that changes goes into a new one.
import { categoryOf } from "./category.ts";
import type { Counts, IndexedFile } from "./corpus.ts";
import { declaredNames } from "./declarations.ts";
import { identifierTerm, keyOf, TOKEN, termsOfToken } from "./terms.ts";

// A posting is 32 bits: the file's position in its segment (12), and its counts in the text (12), names (7) and path (1).
/** The most files of a segment. */
export const SEGMENT_FILES = 4096;

function pack(position: number, { text, names, path }: Counts): number {
  return (position << 20) | (Math.min(text, 4095) << 8) | (Math.min(names, 127) << 1) | Math.min(path, 1);
}

/** The position of a posting's file in its segment, and its counts. */
export function unpack(posting: number): Counts & { position: number } {
  return { position: posting >>> 20, text: (posting >>> 8) & 4095, names: (posting >>> 1) & 127, path: posting & 1 };
}

/** A term's postings so far, and its counts in the file that is being added. */
interface Entry extends Counts {
  postings: number[];
}

/** Collects the postings of up to `SEGMENT_FILES` files. */
export class Segment {
  private readonly byKey = new Map<number, Entry>();
  private readonly byToken = new Map<string, { entries: Entry[]; length: number }>();
  private touched: Entry[] = [];

  /** Indexes a file at a position of the segment. */
  add(position: number, path: string, text: string): IndexedFile {
    const category = categoryOf(path, text);
    const textLength = this.count(text, "text");
    const namesLength = this.count(declaredNames(text, category === "documentation").join(" "), "names");
    const pathLength = this.count(path.normalize(), "path");
    for (const entry of this.touched) {
      entry.postings.push(pack(position, entry));
      entry.text = entry.names = entry.path = 0;
    }
    this.touched = [];
    return { path, category, textLength, namesLength, pathLength };
  }

  /** Each key with its postings, in order of key. */
  *rows(): Generator<[key: number, postings: Int32Array]> {
    for (const key of Float64Array.from(this.byKey.keys()).sort())
      yield [key, Int32Array.from(this.byKey.get(key)?.postings ?? [])];
  }

  /** Counts the terms of a text in one field, and returns their number. */
  private count(text: string, field: keyof Counts): number {
    let total = 0;
    for (const token of text.match(TOKEN) ?? []) {
      const { entries, length } = this.byToken.get(token) ?? this.split(token);
      for (const entry of entries) {
        if (entry.text + entry.names + entry.path === 0) this.touched.push(entry);
        entry[field]++;
      }
      total += length;
    }
    return total;
  }

  private split(token: string): { entries: Entry[]; length: number } {
    const terms = termsOfToken(token);
    const entries = terms.concat(identifierTerm(token) ?? []).map((term) => {
      const key = keyOf(term);
      const entry = this.byKey.get(key) ?? { text: 0, names: 0, path: 0, postings: [] };
      this.byKey.set(key, entry);
      return entry;
    });
    const split = { entries, length: terms.length };
    this.byToken.set(token, split);
    return split;
  }
}
