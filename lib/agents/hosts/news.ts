// Tells an agent what became of the files it has read, within a limit on size.
import { Buffer } from "node:buffer";
import { maskDiff } from "../../base/mask.ts";
import { type Lang, printable } from "../../base/text.ts";
import { fenceFor } from "../../render/fence.ts";
import type { News } from "../../validate/report.ts";
import type { Span } from "./event.ts";

const WORDS = {
  en: {
    opening: "freshmap: files that you read earlier are no longer as you saw them. Do not answer or edit from memory.",
    refusal:
      "freshmap refused this write, and nothing was written: you have not seen the change below. Make your edit again, on top of that change.",
    command: "The command or subagent that you just ran may have done this.",
    background: "Something that you started in the background may have done this.",
    lost: "freshmap has no record of the files read earlier in this conversation. Read a file again before you rely on it.",
    changed: "changed",
    deleted: "deleted",
    by: (what: string, who: string, last: boolean) => `${what}${last ? ", last" : ""} by ${who}`,
    unreadable: "can no longer be read",
    layout: "only in its line ends or byte order mark",
    reread: "read it again",
    lines: "lines",
    masked: "secrets are hidden here, so read it again before you replace it",
    shown: "read it again, unless another note shows you the new lines",
    more: "more files are affected. Read any file again before you rely on it.",
    ending: "End your answer with this line:",
  },
  ko: {
    opening: "freshmap: 앞서 읽은 파일이 그때와 달라졌습니다. 기억에 의존해 답하거나 수정하지 마십시오.",
    refusal:
      "freshmap이 이 쓰기를 거부했으며 아무것도 기록되지 않았습니다. 아직 보지 못한 아래 변경을 반영하여 다시 수정하십시오.",
    command: "방금 실행한 명령이나 서브에이전트가 바꾼 것일 수 있습니다.",
    background: "백그라운드에서 시작한 작업이 바꾼 것일 수 있습니다.",
    lost: "freshmap에는 이 대화에서 앞서 읽은 파일의 기록이 없습니다. 파일을 참조하기 전에 다시 읽으십시오.",
    changed: "변경됨",
    deleted: "삭제됨",
    by: (what: string, who: string, last: boolean) => `${what}, ${last ? "마지막 " : ""}작업자: ${who}`,
    unreadable: "더 이상 읽을 수 없음",
    layout: "줄바꿈 문자나 BOM만 다름",
    reread: "다시 읽으십시오",
    lines: "줄",
    masked: "비밀 값은 가려져 있으므로 파일을 덮어쓰기 전에 다시 읽으십시오",
    shown: "바뀐 줄이 다른 알림에 없으면 다시 읽으십시오",
    more: "개 파일이 더 달라졌습니다. 파일을 참조하기 전에 다시 읽으십시오.",
    ending: "답변 끝에 다음 문구를 붙이십시오:",
  },
} as const;

/** Room for the line that counts the files not named. */
const RESERVE = 120;

const MAX_SPANS = 6;
const MAX_NAME = 120;

/** What became of one file. */
export interface NewsItem {
  path: string;
  /** Why it cannot be read; "" if it is deleted. */
  lost?: string | undefined;
  /** "" if only its line ends differ. */
  diff?: string | undefined;
  /** Why there is no diff. */
  withheld?: string | undefined;
  /** The lines that have changed. */
  lines?: Span[] | undefined;
  /** The agent that made the change, or with `amongOthers` its last part. */
  by?: string | undefined;
  amongOthers?: boolean | undefined;
}

/** How news is to be told. */
export interface Telling {
  /** It is the reason for refusing a write. */
  refusal?: boolean | undefined;
  /** The conversation's record was lost. */
  damaged?: boolean | undefined;
  /** What the agent did that may be the cause. */
  cause?: "command" | "background" | undefined;
  /** The files whose changed lines the host shows by itself. */
  shownByHost?: ReadonlySet<string> | undefined;
  /** The line that the agent is to end its answer with. */
  notice?: string | null | undefined;
}

/** An agent, as others are told of it. */
export function agentName({ host, session }: { host: string; session: string }): string {
  return printable(`${host} session ${session}`.slice(0, MAX_NAME));
}

/** The items of what the content cache has found. */
export function itemsOf({ deleted, unreadable, changed }: News): NewsItem[] {
  const lost = [...deleted.map((path) => ({ path, reason: "" })), ...unreadable];
  return [...lost.map(({ path, reason }) => ({ path, lost: reason })), ...changed];
}

/** The first few spans, and one for all the rest. */
function spansText(spans: readonly Span[]): string {
  const [rest, last] = [spans[MAX_SPANS - 1], spans.at(-1)];
  const shown = rest && last ? [...spans.slice(0, MAX_SPANS - 1), [rest[0], last[1]]] : spans;
  return shown.map(([first, end]) => (first === end ? first : `${first}-${end}`)).join(", ");
}

/** A file's line, and the longer one with its diff. `isWhole` says that the longer one, or else the line, tells all. */
function rowOf(item: NewsItem, lang: Lang, isShownByHost: boolean): { line: string; full?: string; isWhole?: boolean } {
  const { path, lost, diff, withheld, lines, by, amongOthers = false } = item;
  const words = WORDS[lang];
  const start = `- ${printable(path)}: `;
  if (lost) return { line: `${start}${words.unreadable} (${lost})`, isWhole: true };
  const what = lost === "" ? words.deleted : words.changed;
  const changed = start + (by ? words.by(what, by, amongOthers) : what);
  if (lost === "") return { line: changed, isWhole: true };
  if (withheld) return { line: `${changed} (${withheld})` };
  if (diff === "") return { line: `${changed} (${words.layout})`, isWhole: true };
  if (isShownByHost) return { line: `${changed}; ${words.shown}` };
  const line = `${changed}; ${words.reread}${lines ? ` (${words.lines} ${spansText(lines)})` : ""}`;
  if (diff === undefined) return { line };
  const masked = maskDiff(diff, path);
  const added = (text: string): string => text.replace(/^[^+].*$/gm, "");
  const isWhole = added(masked) === added(diff);
  const fence = fenceFor(masked);
  return { line, isWhole, full: `${changed}${isWhole ? "" : `; ${words.masked}`}\n${fence}diff\n${masked}${fence}` };
}

/**
 * The news in at most `limit` bytes, or "" if there is none, and the files whose whole change it holds. Names come
 * before diffs, and the smallest diffs first. No diff is cut: a file whose diff does not fit is to be read again.
 */
export function composeNews(
  items: readonly NewsItem[],
  lang: Lang,
  limit: number,
  { refusal, damaged, cause, shownByHost, notice }: Telling,
): { text: string; whole: Set<string> } {
  const words = WORDS[lang];
  const head: string[] = damaged ? [words.lost] : [];
  if (items.length === 0) return { text: head.join("\n"), whole: new Set() };
  head.push([refusal ? words.refusal : words.opening, ...(cause ? [words[cause]] : [])].join(" "));
  const tail = notice ? [`${words.ending} ${notice}`] : [];
  const rows = items
    .toSorted((a, b) => Number(a.lost === undefined) - Number(b.lost === undefined))
    .map((item) => ({ path: item.path, ...rowOf(item, lang, shownByHost?.has(item.path) ?? false) }));

  let room = limit - Buffer.byteLength([...head, ...tail].join("\n")) - RESERVE;
  const take = (size: number): boolean => {
    const fits = size <= room;
    if (fits) room -= size;
    return fits;
  };
  const named = rows.filter(({ line }) => take(Buffer.byteLength(line) + 1));
  for (const each of named.toSorted((a, b) => (a.full?.length ?? 0) - (b.full?.length ?? 0))) {
    if (each.full === undefined) continue;
    if (take(Buffer.byteLength(each.full) - Buffer.byteLength(each.line))) each.line = each.full;
    else each.isWhole = false;
  }
  const unnamed = rows.length - named.length;
  const rest = unnamed > 0 ? [`${unnamed}${lang === "ko" ? "" : " "}${words.more}`] : [];
  return {
    text: [...head, ...named.map(({ line }) => line), ...rest, ...tail].join("\n"),
    whole: new Set(named.filter(({ isWhole }) => isWhole).map(({ path }) => path)),
  };
}
