// The leads that a task gets: the files that match its words, each with its best lines.
import { Buffer } from "node:buffer";
import { type Lang, printable } from "../../base/text.ts";
import { clipped } from "../../render/lists.ts";

/** The most that leads have, in bytes of UTF-8, which are never fewer than their characters. */
const LEADS_BYTES = 1200;

const LINE_WIDTH = 110;

const OPENING: Readonly<Record<Lang, string>> = {
  en: "freshmap: files that match the words of this request, best first. Others may need to change too.",
  ko: "freshmap: 이 요청의 단어와 맞는 파일입니다(관련도순). 다른 파일도 고쳐야 할 수 있습니다.",
};

/** A file, and its lines that match. */
interface Lead {
  file: string;
  hits: readonly { line: number; text: string }[];
}

/** Whether a prompt is worth a search. A short reply is not, nor is a host's own message, which starts with a tag. */
export function mayBeTask(prompt: string): boolean {
  const text = prompt.trim();
  return (text.length >= 12 || text.split(/\s+/).length >= 3) && !/^<\w+[-_][\w-]+>/.test(text);
}

/** The leads in at most `LEADS_BYTES`, or "" if there are none. Every name comes before any line, and first lines before second ones. */
export function leadsText(leads: readonly Lead[], lang: Lang): string {
  let room = LEADS_BYTES - Buffer.byteLength(OPENING[lang]);
  const take = (row: string): boolean => {
    const size = Buffer.byteLength(row) + 1;
    if (size > room) return false;
    room -= size;
    return true;
  };
  const named = leads
    .map(({ file, hits }) => ({ hits, rows: [`- ${printable(file)}`] }))
    .filter(({ rows }) => rows.every(take));
  for (const index of [0, 1]) {
    for (const { hits, rows } of named) {
      const hit = hits[index];
      const row = hit && `  ${hit.line}: ${printable(clipped(hit.text.trim(), LINE_WIDTH))}`;
      if (row && take(row)) rows.push(row);
    }
  }
  return named.length === 0 ? "" : [OPENING[lang], ...named.flatMap(({ rows }) => rows)].join("\n");
}
