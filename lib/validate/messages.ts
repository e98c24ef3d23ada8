// The messages of the integrity protocol. The Korean ones are fixed to the letter.
import { Failure, quote } from "../base/failure.ts";
import { count, type Lang, printable, shellWord } from "../base/text.ts";

/** What the audit log records. */
export type EventKind = "loaded" | "mismatch" | "inaccessible" | "forgotten" | "reset" | "repaired";

/** One line of the log. An event about a whole session has no path. */
export interface LogEvent {
  event: EventKind;
  path?: string;
  hash?: string;
}

/** A file that cannot be verified, and why. */
export interface Unreachable {
  path: string;
  reason: string;
  /** Where the content of a missing file is now. */
  found_as?: string[];
}

/** Ends an answer once a forced sync has run. */
export const NOTICE: Readonly<Record<Lang, string>> = {
  en: "[System: A data synchronization error was detected, and this was rebuilt from the latest information.]",
  ko: "[시스템: 데이터 동기화 오류를 감지하고 최신 정보를 기준으로 재구성했습니다.]",
};

const LOG_LINES: Readonly<Record<EventKind, Record<Lang, string>>> = {
  loaded: { en: "New file loaded", ko: "신규 파일 로드" },
  mismatch: { en: "Data mismatch detected", ko: "데이터 불일치 감지" },
  inaccessible: { en: "File inaccessible", ko: "파일 접근 불가" },
  forgotten: { en: "File forgotten", ko: "파일 기록 삭제" },
  reset: { en: "Session reset", ko: "세션 초기화" },
  repaired: { en: "Damaged cache discarded", ko: "손상된 캐시 파기" },
};

const NAMED_IN_MESSAGE = 10;

/** An event in words. */
export function logLine({ event, path }: LogEvent, lang: Lang): string {
  return path === undefined ? LOG_LINES[event][lang] : `${LOG_LINES[event][lang]}: ${path}`;
}

function forgetFlag({ path }: Unreachable): string {
  return `--forget${path.startsWith("-") ? "=" : " "}${shellWord(printable(path))}`;
}

/** Says that a file cannot be read, and why. */
export function inaccessibleLine({ path, reason }: Unreachable, lang: Lang): string {
  return lang === "ko"
    ? `오류: ${printable(path)}에 접근할 수 없습니다. 파일 상태를 확인해주십시오. (${reason})`
    : `Error: Cannot access ${printable(path)} (${reason}). Please check the state of the file.`;
}

function movedLine({ path, found_as }: Unreachable, lang: Lang): string | false {
  if (!found_as) return false;
  const [from, to] = [printable(path), found_as.slice(0, NAMED_IN_MESSAGE).map(printable).join(", ")];
  return lang === "ko"
    ? `${from}의 내용이 ${to}에 있습니다. 이름이 바뀌었을 수 있습니다.`
    : `The content of ${from} is in ${to}, so it may have been renamed.`;
}

/** The failure that stops a call. It names the first file, and says how to go on without all of them. */
export function inaccessibleFailure(first: Unreachable, others: Unreachable[], lang: Lang): Failure {
  const all = [first, ...others];
  const flags = all.slice(0, NAMED_IN_MESSAGE).map(forgetFlag).join(" ");
  const moved = all.slice(0, NAMED_IN_MESSAGE).map((each) => movedLine(each, lang));
  const message =
    lang === "ko"
      ? [
          inaccessibleLine(first, lang),
          others.length > 0 && `그 밖에 ${others.length}개 파일에도 접근할 수 없습니다.`,
          ...moved,
          `파일을 복구하거나 다음 옵션으로 제외하십시오: ${flags}`,
        ]
      : [
          inaccessibleLine(first, lang),
          others.length > 0 && `The same goes for ${count(others.length, "other file")}.`,
          ...moved,
          `To go on, restore the file, or drop it with ${flags}`,
        ];
  return new Failure("file_inaccessible", message.filter(Boolean).join(" "), { path: first.path, inaccessible: all });
}

/** The warning for a request that mentions no file, and so selects many. */
export function unmatchedQuery(files: readonly { size: number }[]): string {
  const kib = Math.ceil(files.reduce((sum, { size }) => sum + size, 0) / 1024);
  return `The query names no file, so it selects ${count(files.length, "file")} (${kib} KiB). To select by what it is about, use --search with --budget.`;
}

/** The failure of `--check`, which carries the whole result. */
export function staleFailure(stale: { path: string; state: string }[], data: object): Failure {
  const names = stale.slice(0, NAMED_IN_MESSAGE).map(({ path, state }) => {
    return state === "loaded" ? `${quote(path)} (never loaded)` : quote(path);
  });
  if (stale.length > names.length) names.push(`and ${stale.length - names.length} more`);
  const message = `The cache is stale for ${names.join(", ")}. Run validate without --check to resync.`;
  return new Failure("stale", message, { ...data, stale: stale.map(({ path }) => path) });
}
