// Tells an agent what became of the files it has read, within a limit on size.
import { Buffer } from "node:buffer";
import { type Lang, printable } from "../../base/text.ts";
import { fenceFor } from "../../render/fence.ts";
import { NOTICE } from "../../validate/messages.ts";
import type { News } from "../../validate/report.ts";

const WORDS = {
  en: {
    opening: "freshmap: files that you read earlier are no longer as you saw them. Do not answer or edit from memory.",
    command: "The command or subagent that you just ran may have done this.",
    background: "Something that you started in the background may have done this.",
    lost: "freshmap has no record of the files read earlier in this conversation. Read a file again before you rely on it.",
    changed: "changed",
    deleted: "deleted",
    unreadable: "can no longer be read",
    reread: "read it again",
    shown: "read it again, unless another note shows you the new lines",
    more: "more files are affected. Read any file again before you rely on it.",
    ending: "End your answer with this line:",
  },
  ko: {
    opening: "freshmap: 앞서 읽은 파일이 그때와 달라졌습니다. 기억에 의존해 답하거나 수정하지 마십시오.",
    command: "방금 실행한 명령이나 서브에이전트가 바꾼 것일 수 있습니다.",
    background: "백그라운드에서 시작한 작업이 바꾼 것일 수 있습니다.",
    lost: "freshmap에는 이 대화에서 앞서 읽은 파일의 기록이 없습니다. 파일을 참조하기 전에 다시 읽으십시오.",
    changed: "변경됨",
    deleted: "삭제됨",
    unreadable: "더 이상 읽을 수 없음",
    reread: "다시 읽으십시오",
    shown: "바뀐 줄이 다른 알림에 없으면 다시 읽으십시오",
    more: "개 파일이 더 달라졌습니다. 파일을 참조하기 전에 다시 읽으십시오.",
    ending: "답변 끝에 다음 문구를 붙이십시오:",
  },
} as const;

/** Room for the line that counts the files not named. */
const RESERVE = 120;

/** How news is to be told. */
export interface Telling {
  /** What the agent did that may be the cause. A change of its own is no failure of synchronization. */
  cause?: "command" | "background" | undefined;
  /** The files whose changed lines the host shows by itself. */
  shown?: ReadonlySet<string>;
  /** Whether a change by others asks for the protocol's closing notice (default: true). */
  notice?: boolean | undefined;
}

/** Whether there is anything to tell. */
export function hasNews({ changed, deleted, unreadable, damaged }: News): boolean {
  return damaged || changed.length + deleted.length + unreadable.length > 0;
}

function fenced(diff: string): string {
  const fence = fenceFor(diff);
  return `\n${fence}diff\n${diff}${fence}`;
}

/**
 * The news in at most `limit` bytes, or "" if there is none. Names come before diffs, and the smallest diffs
 * first. No diff is cut: a file whose diff does not fit is to be read again.
 */
export function newsText(news: News, lang: Lang, limit: number, { cause, shown, notice = true }: Telling = {}): string {
  const words = WORDS[lang];
  const row = (path: string, what: string): string => `- ${printable(path)}: ${what}`;
  const rows: { line: string; full?: string }[] = [
    ...news.deleted.map((path) => ({ line: row(path, words.deleted) })),
    ...news.unreadable.map(({ path, reason }) => ({ line: row(path, `${words.unreadable} (${reason})`) })),
    ...news.changed.map(({ path, diff, withheld }) => {
      const changed = row(path, words.changed);
      if (withheld) return { line: `${changed} (${withheld})` };
      if (shown?.has(path)) return { line: `${changed}; ${words.shown}` };
      return { line: `${changed}; ${words.reread}`, full: diff && changed + fenced(diff) };
    }),
  ];
  const head: string[] = news.damaged ? [words.lost] : [];
  if (rows.length === 0) return head.join("\n");
  head.push(cause ? `${words.opening} ${words[cause]}` : words.opening);
  const tail = news.notice && notice && !cause ? [`${words.ending} ${NOTICE[lang]}`] : [];

  let room = limit - Buffer.byteLength([...head, ...tail].join("\n")) - RESERVE;
  const take = (size: number): boolean => {
    const fits = size <= room;
    if (fits) room -= size;
    return fits;
  };
  const named = rows.filter(({ line }) => take(Buffer.byteLength(line) + 1));
  for (const each of named.toSorted((a, b) => (a.full?.length ?? 0) - (b.full?.length ?? 0))) {
    if (each.full && take(Buffer.byteLength(each.full) - Buffer.byteLength(each.line))) each.line = each.full;
  }
  const unnamed = rows.length - named.length;
  const rest = unnamed > 0 ? [`${unnamed}${lang === "ko" ? "" : " "}${words.more}`] : [];
  return [...head, ...named.map(({ line }) => line), ...rest, ...tail].join("\n");
}
