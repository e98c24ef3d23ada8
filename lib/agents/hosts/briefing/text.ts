// The briefing: the little that an agent needs to find its way in a project, and how to ask for the rest.

import { Buffer } from "node:buffer";
import { type Lang, printable } from "../../../base/text.ts";
import { languages } from "../../../languages/list.ts";
import type { ProjectMap } from "../../../model/project-map.ts";
import type { QueryKind } from "../../../query/kind.ts";
import { QUERY_KINDS } from "../../../query/kinds/list.ts";
import { clipped, packed } from "../../../render/lists.ts";
import { projectSummary, summaryRows } from "../../../render/sections/overview.ts";
import { commandRows } from "./commands.ts";
import { folderRows } from "./folders.ts";

/** The most that a briefing has, in bytes of UTF-8, which are never fewer than its characters. */
export const BRIEFING_BYTES = 4000;

const WORDS = {
  en: {
    opening: "freshmap: a briefing on the project in",
    commands: "To run and test (its scripts, and its tools' usual commands; none was tried):",
    folders: "Main folders:",
    unread: "Not read, so only a text search finds these:",
    map: "The whole map, with every gap (large: grep it):",
    ask: "Ask from any folder. Each answer is current, and paths are from the project's root:",
  },
  ko: {
    opening: "freshmap: 프로젝트 안내입니다. 위치:",
    commands: "실행과 테스트 (프로젝트의 스크립트와 도구의 일반적인 명령이며, 실행해 보지는 않았습니다):",
    folders: "주요 폴더:",
    unread: "읽지 않은 부분 (텍스트 검색으로만 찾을 수 있습니다):",
    map: "전체 구조맵과 누락 목록 (크므로 grep으로 찾으십시오):",
    ask: "어느 폴더에서나 질의할 수 있습니다. 답은 항상 최신이며, 경로는 프로젝트 루트 기준입니다:",
  },
} as const;

/** What a briefing says besides the map. */
export interface Setting {
  root: string;
  lang: Lang;
  /** Where the whole map is, if it was written. */
  mapPath: string | undefined;
  /** What to type before a query's kind. */
  command: string;
}

/** Rows under a title. The first `least` of each block come before any further row of another. */
interface Block {
  title?: string;
  rows: string[];
  least: number;
}

const hasCode = (map: ProjectMap): boolean =>
  map.symbols.length + map.types.length + map.components.length + map.config.packages.length > 0;

/** The kinds that are worth asking only of some projects. Any other is always offered. */
const OFFERED: Readonly<Record<string, (map: ProjectMap) => boolean>> = {
  route: (map) => map.routes.length + map.pages.length > 0,
  model: (map) => map.models.length > 0,
  env: (map) => map.env.length > 0,
  entry: (map) => map.entry_points.length > 0,
  explain: (map) => map.routes.length > 0,
  callers: hasCode,
  callees: hasCode,
  impact: hasCode,
};

function questionRow({ name, usage, help, flags = {} }: Pick<QueryKind, "name" | "usage" | "help" | "flags">): string {
  const options = Object.entries(flags).map(
    ([flag, { choices, value = choices?.join("|") }]) => `[--${flag}${value ? ` ${value}` : ""}]`,
  );
  return `  ${[name, usage, ...options].join(" ")}: ${help}`;
}

function questionRows(map: ProjectMap, command: string): string[] {
  const kinds = QUERY_KINDS.filter(({ name }) => OFFERED[name]?.(map) ?? true);
  return [`${command} QUESTION`, ...kinds.map(questionRow)];
}

/** Names in one row, if there are few enough. */
function fewNames(head: string, names: readonly string[]): string[] {
  const rows = packed(head, [...new Set(names)], ", ", 200);
  return rows.length === 1 ? rows : [];
}

function aboutRows(map: ProjectMap): string[] {
  const summary = projectSummary(map);
  return [
    ...(summary ? [summary] : []),
    ...summaryRows({ ...map, kinds: languages }),
    ...fewNames(
      "Routes: ",
      map.routes.map(({ method, url }) => `${method} ${url}`),
    ),
    ...fewNames(
      "Models: ",
      map.models.map(({ name }) => name),
    ),
  ].map((row) => clipped(row, 300));
}

/** The languages and frameworks that are not read, the largest first. */
function unreadRows({ gaps }: ProjectMap): string[] {
  const unread = gaps.filter((gap) => gap.unread).sort((a, b) => (b.unread?.files ?? 0) - (a.unread?.files ?? 0));
  return [...new Set(unread.map(({ reason }) => clipped(reason, 160)))];
}

/** The lines of the blocks that fit, in order. Room goes to the blocks in the order of `priority`. */
function fitted(blocks: readonly Block[], priority: readonly Block[], limit: number): string[] {
  const taken = new Map(blocks.map((block) => [block, [] as string[]]));
  let room = limit;
  const take = (block: Block, upTo: number): void => {
    const lines = taken.get(block) ?? [];
    for (const row of block.rows.slice(lines.length, upTo)) {
      const line = block.title ? `  ${printable(row)}` : printable(row);
      const text = block.title && lines.length === 0 ? `${block.title}\n${line}` : line;
      if (Buffer.byteLength(text) >= room) return;
      room -= Buffer.byteLength(text) + 1;
      lines.push(text);
    }
  };
  for (const block of priority) take(block, block.least);
  for (const block of priority) take(block, block.rows.length);
  return [...taken.values()].flat();
}

/** The briefing in at most `limit` bytes. */
export function briefingText(map: ProjectMap, { root, lang, mapPath, command }: Setting, limit: number): string {
  const words = WORDS[lang];
  const about = { rows: [`${words.opening} ${root}`, ...aboutRows(map)], least: 5 };
  const commands = { title: words.commands, rows: commandRows(map).slice(0, 4), least: 2 };
  const folders = { title: words.folders, rows: folderRows(map), least: 6 };
  const unread = { title: words.unread, rows: unreadRows(map).slice(0, 6), least: 3 };
  const whole = { rows: mapPath === undefined ? [] : [`${words.map} ${mapPath}`], least: 1 };
  const questions = { title: words.ask, rows: questionRows(map, command), least: QUERY_KINDS.length + 1 };
  const blocks = [about, commands, folders, unread, whole, questions];
  return fitted(blocks, [about, whole, questions, unread, commands, folders], limit).join("\n");
}
