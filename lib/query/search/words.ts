// Reads the words of a search. No character is an operator, so any text is valid.
import type { Category } from "../index/search/corpus.ts";
import { identifierTerm, TOKEN, termSplitter, termsOfWord, withoutParticle, wordsOf } from "../index/search/terms.ts";

/** What a search asks for. */
export interface Words {
  /** The text in NFC, without the quotes around it. */
  text: string;
  /** How many words it has, if they are all plain: in lower case, with no digit, quote or punctuation. */
  plainWords: number | undefined;
  /** Every term, in order. */
  sequence: string[];
  /** The distinct terms that say what to find. */
  terms: string[];
  /** The terms of the label that a title starts with: `cart` in "fix(cart): …", "[cart] …" and "Cart: …". */
  label: string[];
  /** The terms of whole identifiers, such as `getUserById`. */
  identifiers: string[];
  /** Each word as the term of an identifier, so that `darkmode` finds `darkMode`. */
  joined: string[];
  /** The phrases in quotes. */
  quoted: string[];
  /** The kinds of file that the words ask for. */
  categories: Category[];
}

const GRAMMAR = `a an the of to in on for with and or is are be was were it its this that as at by from when if not no into
  so should can could would do does did we i me my you our also more some only but than then now instead via don t s
  there where what which why how please have has been will`;
const TASK = `fix feat chore refactor add update use remove improve make allow support change bug issue implement ensure
  prevent properly correctly better new`;
const KOREAN =
  "수정 추가 변경 삭제 구현 개선 버그 문제 어디 어떻게 코드 부분 관련 좀 안 때 왜 것 수 고쳐줘 찾아줘 있는";
const STOP_WORDS = new Set(`${GRAMMAR} ${TASK} ${KOREAN}`.split(/\s+/).flatMap(termsOfWord));

const ASKS_FOR: [Category, RegExp][] = [
  ["test", /\b(?:tests?|specs?|e2e|fixtures?|mocks?|stories|storybook)\b|테스트/i],
  ["documentation", /\b(?:docs?|documentation|readme|changelog|manual|guide|tutorial)\b|문서/i],
  ["translation", /\b(?:translat\w+|locales?|locali[sz]\w+|i18n|l10n)\b|번역/i],
  ["generated", /\b(?:generated|lockfile|snapshots?|vendored|svg)\b/i],
  ["data", /\b(?:json|ya?ml|toml|xml|csv|sql|migrations?|docker\w*|makefile|workflows?|ci|dependenc\w+)\b/i],
];

const LABEL = /^\W*\w+\(([^)\n]{1,40})\)!?: |^\[([^\]\n]{1,40})\]|^([\w/. -]{2,25}): /;

const QUOTED = /(?<!\w)(["'`])([^\n]{4,200}?)\1(?!\w)|“([^\n”]{4,200})”/g;

/** A long text is searched by its first so many distinct terms. */
const MOST_TERMS = 300;
const MOST_ABSENT = 10;

/** A Korean noun is searched without its particle. If one syllable is left, the word may as well have had none. */
function askedTerms(word: string): string[] {
  const noun = withoutParticle(word);
  return noun === "" ? [] : termsOfWord(noun.length > 1 ? noun : word);
}

/** Splits the text of a search. */
export function readWords(asked: string): Words {
  const trimmed = asked.normalize().trim();
  const text = /^(["'`])((?:(?!\1).)+)\1$/s.exec(trimmed)?.[2] ?? trimmed;
  const tokens = text.match(TOKEN) ?? [];
  const words = tokens.flatMap(wordsOf);
  const withoutParticles = words.flatMap(askedTerms);
  const sequence = withoutParticles.length > 0 ? withoutParticles : words.flatMap(termsOfWord);
  const telling = sequence.filter((term) => !STOP_WORDS.has(term));
  const terms = [...new Set(telling.length > 0 ? telling : sequence)].slice(0, MOST_TERMS);
  const compounds = (text.match(/\w+/g) ?? []).flatMap((token) => identifierTerm(token) ?? []);
  return {
    text,
    plainWords: /^[\p{Ll}\p{Lo} ]+$/u.test(trimmed) ? words.length : undefined,
    sequence,
    terms,
    label: termSplitter()(LABEL.exec(text)?.slice(1).join("") ?? "").filter((term) => terms.includes(term)),
    identifiers: [...new Set(compounds)].slice(0, MOST_TERMS),
    joined: [...new Set(words.map((word) => `=${word}`))].slice(0, MOST_TERMS),
    quoted: [...text.matchAll(QUOTED)].map((match) => match[2] ?? match[3] ?? "").filter((part) => part.includes(" ")),
    categories: ASKS_FOR.filter(([, pattern]) => pattern.test(text)).map(([category]) => category),
  };
}

/** The words of a text that no file has, such as a name that is misspelt or does not exist yet. */
export function absentWords({ text }: Words, isAbsent: (term: string) => boolean): string[] {
  const absent = [...new Set(text.match(TOKEN))].filter((token) => {
    const whole = identifierTerm(token);
    const terms = whole && /^\w+$/.test(token) ? [whole] : wordsOf(token).flatMap(askedTerms);
    return terms.length > 0 && terms.every(isAbsent);
  });
  return absent.slice(0, MOST_ABSENT);
}
