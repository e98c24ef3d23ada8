// Which files a request mentions, by path, by the end of a path, by name, or by their folder.
import { ancestorsOf, baseOf, extensionOf } from "../base/files/paths.ts";

/** A way to spell some files: a file's path, that path less its extension, or a folder's. */
interface Spelling {
  path: string;
  kind: "file" | "stem" | "folder";
  files: string[];
}

interface Mention {
  files: string[];
  start: number;
  end: number;
  /** Among files that the same words fit, those of the highest rank are meant. */
  rank: number;
}

const PARTICLE =
  "(?:은|는|이|가|을|를|의|와|과|에|서|게|도|만|로|으로|랑|나|하고|부터|까지|보다|처럼|대로|마다|밖에|뿐|라는|라고|란|야|요|며|고|및|파일|입니다)";
const PARTICLES = new RegExp(`^${PARTICLE}{1,4}(?![가-힣])`);
const JOINED_TO_A_NAME = new RegExp(`\\.[a-z\\d]+${PARTICLE}{1,4}$`);
const HANGUL_END = /[가-힣]$/;
const NUMBER_OR_LETTER = /^(?:[\d.]+|.)$/u;
const FINAL_SLASH = /^\/(?:$|[\s"'`,:;)?!]|\.(?:\s|$))/;
const CONTEXT = 24;

function fold(text: string): string {
  return text.normalize().toLowerCase();
}

/** Whether a name can start here: `data.md` holds no `a.md`, and `기본설정.md` no `설정.md`, but `a.md와설정.md` does. */
function startsName(before: string, name: string): boolean {
  if (HANGUL_END.test(before)) return !/^[가-힣]/.test(name) || JOINED_TO_A_NAME.test(before);
  return !/(?:[\p{sc=Latin}\p{N}/]|[\p{L}\p{N}][._-]+)$/u.test(before) || /(?:^|[^\w./])\.\/$/.test(before);
}

/** Whether a name can end here. A Korean particle attaches directly, but `메모장` is another word than `메모`. */
function endsName(after: string, name: string): boolean {
  if (/^[가-힣]/.test(after)) return !HANGUL_END.test(name) || PARTICLES.test(after);
  return !/^[._/-]?[\p{sc=Latin}\p{N}]/u.test(after);
}

/** Where the mention of a path starts whose name ends at `end`: as many of its folders as the text has. */
function startOf(text: string, path: string, end: number): number | undefined {
  for (let from = 0; ; from = path.indexOf("/", from) + 1) {
    const tail = path.slice(from);
    const start = end - tail.length;
    if (text.endsWith(tail, end) && startsName(text.slice(Math.max(0, start - CONTEXT), start), tail)) return start;
    if (!tail.includes("/")) return undefined;
  }
}

/** Whether a short spelling, which may be no more than a word, is used as a name. `nested` is one with a folder. */
function readsAsName({ path, kind }: Spelling, nested: boolean, after: string): boolean {
  if (kind === "file") return true;
  if (after.startsWith("/")) return kind === "folder" && (FINAL_SLASH.test(after) || PARTICLES.test(after.slice(1)));
  if (nested || kind === "folder") return nested;
  const name = baseOf(path).normalize();
  if (NUMBER_OR_LETTER.test(name)) return false;
  return /^[가-힣]/.test(after) ? PARTICLES.test(after) : !/^[a-z]+$/.test(name);
}

function mentionsOf(text: string, exact: string, spelling: Spelling): Mention[] {
  const { path, kind, files } = spelling;
  const folded = fold(path);
  const name = baseOf(folded);
  const mentions: Mention[] = [];
  for (let at = text.indexOf(name); at !== -1; at = text.indexOf(name, at + 1)) {
    const end = at + name.length;
    const after = text.slice(end, end + CONTEXT);
    const start = endsName(after, name) ? startOf(text, folded, end) : undefined;
    if (start === undefined || !readsAsName(spelling, start < at, after)) continue;
    const sameCase = exact.includes(baseOf(path).normalize());
    // "the license" is a word, and "the LICENSE" a file.
    if (!sameCase && start === at && !name.includes(".")) continue;
    const whole = end - start === folded.length && text[start === at ? start - 1 : at - 1] === "/";
    mentions.push({ files, start, end, rank: (kind === "file" ? 4 : 0) + (whole ? 2 : 0) + (sameCase ? 1 : 0) });
  }
  return mentions;
}

function spellingsOf(paths: Iterable<string>): Spelling[] {
  const spellings: Spelling[] = [];
  const folders = new Map<string, string[]>();
  for (const path of paths) {
    spellings.push({ path, kind: "file", files: [path] });
    if (extensionOf(path)) spellings.push({ path: path.slice(0, path.lastIndexOf(".")), kind: "stem", files: [path] });
    for (const dir of ancestorsOf(path).slice(0, -1)) {
      if (!folders.has(dir)) folders.set(dir, []);
      folders.get(dir)?.push(path);
    }
  }
  for (const [path, files] of folders) spellings.push({ path, kind: "folder", files });
  return spellings;
}

/** The paths that the request mentions. A bare name means every file of that name; the longest mention wins. */
export function mentionedFiles(request: string, paths: Iterable<string>, root: string): string[] {
  const exact = request.normalize().replaceAll(`${root.normalize()}/`, " ./");
  const text = exact.toLowerCase();
  const mentions = spellingsOf(paths).flatMap((spelling) => mentionsOf(text, exact, spelling));
  mentions.sort((a, b) => a.start - b.start || b.end - a.end || b.rank - a.rank);
  const meant = new Set<string>();
  let best: Mention | undefined;
  for (const mention of mentions) {
    if (!best || mention.end > best.end) best = mention;
    if (mention.start !== best.start || mention.end !== best.end || mention.rank !== best.rank) continue;
    for (const path of mention.files) meant.add(path);
  }
  return [...meant].sort();
}
