// Records what a piece of linking reads, and tells whether an edit has changed any of it.
//
// Each question that `Sources` answers has a key, such as "does this path exist" or "this field of that file". A record
// holds 32-bit hashes of the keys. Two keys with one hash can only cause needless work, never a stale result.

import { ancestorsOf, differingRows, dirOf } from "../../base/files/paths.ts";
import { inOnlyOne } from "../../base/lists.ts";
import { memoized } from "../../base/memoized.ts";
import { countWhile } from "../../base/sorted.ts";
import { differingFields, isSameJson } from "../../base/text.ts";
import type { Reads } from "../../model/links.ts";
import { lastWord, SEPARATOR, type SourceFile, type Sources } from "../../model/sources.ts";

/** A view of the sources that records its use. */
export interface Recorder {
  sources: Sources;
  /** All that has been read so far. */
  reads(): Reads;
}

/** How two versions of a project differ. */
export interface Changes {
  /** The files that only one of them has. */
  addedOrRemoved: string[];
  /** The files whose bytes differ, and those that only one has. */
  edited: ReadonlySet<string>;
  /** The files whose wiring differs. */
  rewired: string[];
  /** Whether anything in a record would now be answered differently. */
  affect(reads: Reads): boolean;
}

/** Stands for every field, or every file. */
const ANY = "*";

/** FNV-1a, going on from the hash of what came before the text. */
function hashOf(text: string, before = 0x811c9dc5 | 0, end = text.length): number {
  let hash = before;
  for (let at = 0; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

const hashOfQuestion = memoized((question: string) => hashOf(`${question} `));

function keyOf(question: string, path: string): number {
  return hashOf(path, hashOfQuestion(question));
}

/** A resolver tries many extensions for one name, so they share a key. */
function existenceKey(path: string): number {
  const dot = path.indexOf(".", path.lastIndexOf("/") + 1);
  return hashOf(path, hashOfQuestion("exists"), dot < 0 ? path.length : dot);
}

const exportKey = (path: string, name: string): number => hashOf(name, keyOf("export", path));

function hashesIn([hashes]: Reads): Int32Array {
  return new Int32Array(new Uint8Array(Buffer.from(hashes, "base64")).buffer);
}

/** A binary search: a record is sorted, and far longer than the list of what an edit changes. */
function includes(hashes: Int32Array, key: number): boolean {
  return hashes[countWhile(hashes, (hash) => hash < key)] === key;
}

/** Starts a record, or goes on with an earlier one whose results are still in use. */
export function recorder(real: Sources, earlier: Reads = [""]): Recorder {
  const keys = new Set<number>();
  const [, ...listed] = earlier;
  const patterns = new Map(listed.map((pattern) => [pattern.join("/"), pattern]));
  const noted = <Answer>(key: number, answer: Answer): Answer => {
    keys.add(key);
    return answer;
  };
  const watched = <Part extends object>(part: string, path: string, fields: Part): Part =>
    new Proxy(fields, {
      get: (_, field) => noted(keyOf(`${part}.${String(field)}`, path), Reflect.get(fields, field)),
      has: (_, field) => noted(keyOf(`${part}.${String(field)}`, path), Reflect.has(fields, field)),
      ownKeys: () => noted(keyOf(`${part}.${ANY}`, path), Reflect.ownKeys(fields)),
    });
  const viewOf = memoized(
    (file: SourceFile): SourceFile => ({
      path: file.path,
      outline: watched("outline", file.path, file.outline),
      get hash() {
        return noted(keyOf("hash", file.path), file.hash);
      },
      get wiring() {
        return noted(keyOf(`wiring.${ANY}`, file.path), file.wiring);
      },
    }),
  );
  const under = memoized((dir: string) => noted(keyOf("under", dir), real.under(dir).map(viewOf)));
  const sources: Sources = {
    languages: real.languages,
    get files() {
      return under("");
    },
    byPath: {
      has: (path) => noted(existenceKey(path), real.byPath.has(path)),
      get(path) {
        const file = noted(existenceKey(path), real.byPath.get(path));
        return file && viewOf(file);
      },
    },
    under,
    holds: (dir, extension = "") => noted(keyOf(`holds${extension}`, dir), real.holds(dir, extension)),
    namesIn: (dir, extension) => noted(keyOf(`names${extension}`, dir), real.namesIn(dir, extension)),
    matching(pattern) {
      patterns.set(`${pattern.source}/${pattern.flags}`, [pattern.source, pattern.flags]);
      return real.matching(pattern).map(viewOf);
    },
    having(...fields) {
      for (const field of fields) keys.add(keyOf(`has.${field}`, ANY));
      return real.having(...fields).map(viewOf);
    },
    namesakes: (name) => noted(keyOf("declares", lastWord(name)), real.namesakes(name)),
    declaringWithin: (start) => noted(keyOf("within", start), real.declaringWithin(start)),
    bindingsOf: (path) => noted(keyOf("bindings", path), real.bindingsOf(path)),
    exportsNamed: (path, name) => noted(exportKey(path, name), real.exportsNamed(path, name)),
    wiringOf: memoized((path: string) => watched("wiring", path, real.wiringOf(path))),
    surfaceOf: memoized((path: string) => watched("surface", path, real.surfaceOf(path))),
  };
  const reads = (): Reads => {
    const known = hashesIn(earlier);
    const added = [...keys].filter((key) => !includes(known, key));
    const hashes = new Int32Array(known.length + added.length);
    hashes.set(known);
    hashes.set(added, known.length);
    return [Buffer.from(hashes.sort().buffer).toString("base64"), ...patterns.values()];
  };
  return { sources, reads };
}

/**
 * The same for the module resolvers. They remember their answers, so what they read cannot be told apart by who asked, and
 * they share one record. It leaves out the bindings of the file that asks, which whoever keeps an answer must record.
 */
export function resolversRecorder(real: Sources, earlier?: Reads): Recorder {
  const record = recorder(real, earlier);
  record.sources.bindingsOf = real.bindingsOf;
  return record;
}

/** The keys of the questions that a file's coming or going answers differently. */
function placeKeys(path: string, before: Sources, after: Sources): number[] {
  const folders = ancestorsOf(path);
  const keysBy = (extension: string): number[] => {
    const changed = folders.filter((dir) => before.holds(dir, extension) !== after.holds(dir, extension));
    return [
      ...changed.map((dir) => keyOf(`holds${extension}`, dir)),
      ...[path, ...changed].map((each) => keyOf(`names${extension}`, dirOf(each))),
    ];
  };
  const extensions = ["", /\.[^./]*$/.exec(path)?.[0] ?? ""];
  return [existenceKey(path), ...folders.map((dir) => keyOf("under", dir)), ...extensions.flatMap(keysBy)];
}

/** The same for a declaration's. */
function declarationKeys(name: string): number[] {
  const starts = [...name.matchAll(SEPARATOR)].map(({ index }) => name.slice(0, index + 1));
  return [keyOf("declares", lastWord(name)), ...starts.map((start) => keyOf("within", start))];
}

/** The same for the exports that differ. */
function exportKeys(path: string, before: Sources, after: Sources): number[] {
  const names = [before, after].flatMap((each) => each.surfaceOf(path).exports?.map(([name]) => name) ?? []);
  return [...new Set(names)].flatMap((name) =>
    isSameJson(before.exportsNamed(path, name), after.exportsNamed(path, name)) ? [] : exportKey(path, name),
  );
}

/** The keys of the questions about one file that two versions answer differently. */
function changedKeys(path: string, before: Sources, after: Sources): number[] {
  const [old, now] = [before.byPath.get(path), after.byPath.get(path)];
  const keys = [
    ...(old && now ? [] : placeKeys(path, before, after)),
    ...inOnlyOne(old?.outline.declares, now?.outline.declares).flatMap(declarationKeys),
  ];
  const compare = (part: string, first: object, second: object): void => {
    const fields = differingFields(first, second);
    if (fields.length > 0) keys.push(...[...fields, ANY].map((field) => keyOf(`${part}.${field}`, path)));
  };
  const outlines = [old?.outline ?? {}, now?.outline ?? {}] as const;
  compare("outline", ...outlines);
  for (const field of differingFields(...outlines)) {
    if (outlines.some((outline) => Reflect.get(outline, field) === undefined)) keys.push(keyOf(`has.${field}`, ANY));
  }
  if (old?.hash !== now?.hash) keys.push(keyOf("hash", path));
  if (old?.wiring === now?.wiring) return keys;
  compare("wiring", before.wiringOf(path), after.wiringOf(path));
  compare("surface", before.surfaceOf(path), after.surfaceOf(path));
  if (!isSameJson(before.bindingsOf(path), after.bindingsOf(path))) keys.push(keyOf("bindings", path));
  return [...keys, keyOf(`wiring.${ANY}`, path), ...exportKeys(path, before, after)];
}

/** Compares two versions. */
export function changesBetween(before: Sources, after: Sources): Changes {
  const rows = differingRows(before.files, after.files);
  const addedOrRemoved = rows.filter(({ old, now }) => !old || !now).map(({ path }) => path);
  const differing = rows
    .filter(({ old, now }) => old?.hash !== now?.hash || old?.outline !== now?.outline || old?.wiring !== now?.wiring)
    .map(({ path }) => path);
  const keys = differing.flatMap((path) => changedKeys(path, before, after));
  const wiringIn = ({ byPath }: Sources, path: string): string => byPath.get(path)?.wiring ?? "{}";
  return {
    addedOrRemoved,
    edited: new Set(differing),
    rewired: differing.filter((path) => wiringIn(before, path) !== wiringIn(after, path)),
    affect(reads) {
      const [, ...patterns] = reads;
      const listings = patterns.map(([source, flags]) => new RegExp(source, flags));
      const hashes = hashesIn(reads);
      return (
        keys.some((key) => includes(hashes, key)) ||
        listings.some((pattern) => addedOrRemoved.some((path) => pattern.test(path)))
      );
    },
  };
}
