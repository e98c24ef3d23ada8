// From text to search terms: identifiers are split, English is stemmed, and scripts without spaces become bigrams.
import { stemmer } from "stemmer";

/** A run of characters that could be one word or identifier. It is loose and fast; `wordsOf` is exact. */
export const TOKEN = /[\w\u00C0-\u1FFF\u3040-\uD7FF\uF900-\uFDFF\uFF10-\uFFDC]+/g;

const ASCII_WORD = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
/** Thai, Lao, Tibetan, Burmese and Khmer. */
const SOUTHEAST_ASIAN = String.raw`\u0E00-\u109F\u1780-\u17FF`;
/** Korean; Chinese and Japanese; those; ASCII; any other alphabet. */
const ONE_SCRIPT = new RegExp(
  String.raw`[가-힣]+|[\u3040-\u9FFF]+|[${SOUTHEAST_ASIAN}]+|\w+|[^\w\u3040-\uD7FF${SOUTHEAST_ASIAN}]+`,
  "g",
);
/** Matches a word of a script that has no spaces between words. */
export const UNSPACED = new RegExp(String.raw`^[\u3040-\uD7FF${SOUTHEAST_ASIAN}]`);

/** The particles and verb endings that follow a Korean noun. */
const KOREAN_SUFFIX =
  /(?:(?:에서|에게|으로|부터|까지|처럼|보다|[에로와과])[는도만의]?|[은는이가을를의도만]|(?:하|되)(?:는|기|고|면|다|지|게|도록)|합니다|됩니다|입니다|해줘|해주세요|[한할된될])$/;

/** Longer runs are hashes, keys and encoded data, which nobody searches for by parts. */
const LONGEST_TOKEN = 160;

/** The words of a token, in lower case and without accents: `parseHTTPHeader` gives parse, http and header. */
export function wordsOf(token: string): string[] {
  if (/^\w*$/.test(token)) return (token.match(ASCII_WORD) ?? []).map((word) => word.toLowerCase());
  const plain = token
    .normalize("NFKD")
    .replace(/[\u0300-\u036F]/g, "")
    .normalize();
  return (plain.match(ONE_SCRIPT) ?? []).flatMap((word) => (/^\w/.test(word) ? wordsOf(word) : word.toLowerCase()));
}

function bigrams(word: string): string[] {
  return word.length < 2 ? [word] : Array.from({ length: word.length - 1 }, (_, at) => word.slice(at, at + 2));
}

/** A Korean word without its particle or ending. Any other word is returned as it is. */
export function withoutParticle(word: string): string {
  return word.replace(KOREAN_SUFFIX, "");
}

/** The terms under which a word is indexed. */
export function termsOfWord(word: string): string[] {
  if (!UNSPACED.test(word)) return [stemmer(word)];
  // A noun of one syllable has no bigram of its own.
  const noun = withoutParticle(word);
  return noun.length === 1 && noun !== word ? [noun, ...bigrams(word)] : bigrams(word);
}

/** The terms of a token's words, in order. */
export function termsOfToken(token: string): string[] {
  return token.length > LONGEST_TOKEN && !UNSPACED.test(token) ? [] : wordsOf(token).flatMap(termsOfWord);
}

/** The term for an identifier of several words, whatever its case and separators. */
export function identifierTerm(token: string): string | undefined {
  const words = token.length > LONGEST_TOKEN ? [] : wordsOf(token);
  return words.length > 1 ? `=${words.join("")}` : undefined;
}

/** Returns the function that gives the terms of a text, in order. It splits each distinct token once. */
export function termSplitter(): (text: string) => string[] {
  const known = new Map<string, string[]>();
  return (text) =>
    (text.match(TOKEN) ?? []).flatMap((token) => {
      const terms = known.get(token) ?? termsOfToken(token);
      known.set(token, terms);
      return terms;
    });
}

/** Terms that start with the same so many letters, such as `config` and `configur`, are similar. */
const PREFIX_LENGTH = 4;
const KEYS_PER_PREFIX = 2 ** 24;

/** FNV-1a. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value >>> 0;
}

/** What a term has in common with similar ones. */
export function prefixOf(term: string): string {
  return term.startsWith("=") ? term : term.slice(0, PREFIX_LENGTH);
}

/** The first and the last key of the terms that are similar to this one. */
export function similarKeys(term: string): [first: number, last: number] {
  const first = (hash(prefixOf(term)) % 2 ** 28) * KEYS_PER_PREFIX;
  return [first, first + KEYS_PER_PREFIX - 1];
}

/** The number that stands for a term. The index stores no text, so a password in a source file is not copied to it. */
export function keyOf(term: string): number {
  return similarKeys(term)[0] + (hash(term) >>> 8);
}
