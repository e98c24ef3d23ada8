// An answer as a few lines of text, for a terminal or an agent.
import { quote } from "../base/failure.ts";
import { count, printable } from "../base/text.ts";
import type { Model } from "../model/project-map.ts";
import { modelFields, modelHead } from "../render/rows.ts";
import type { Answer, EnvMatch, Found, ImporterMatch, Reach, RouteMatch, SymbolMatch } from "./kinds.ts";

const ROWS_SHOWN = 40;

function routeLine({ kind, method, url, file, line, params = {}, possible }: RouteMatch): string {
  const notes = [
    ...Object.entries(params).map(([name, value]) => `${name}=${value}`),
    ...(possible ? ["(possible: a part of the URL is known only at run time)"] : []),
  ];
  return [`${kind === "page" ? kind : method} ${url}`, line ? `${file}:${line}` : file, ...notes].join("  ");
}

const symbolLine = ({ kind, name, file, line }: SymbolMatch): string => `${kind} ${name}  ${file}:${line}`;

const envLine = ({ name, has_default, file, line }: EnvMatch): string =>
  `${name}  ${file}:${line}${has_default ? "  (has a default)" : ""}`;

const importerLine = ({ file, via, reexport }: ImporterMatch): string =>
  `${file}${reexport ? "  (re-exports)" : ""}${via ? `  via ${via}` : ""}`;

const modelLines = (model: Model): string[] => [modelHead(model), ...modelFields(model).map((field) => `  ${field}`)];

function capped(rows: readonly string[], total = rows.length): string[] {
  const shown = rows.slice(0, ROWS_SHOWN);
  return total > shown.length ? [...shown, `… and ${total - shown.length} more`] : shown;
}

function titled(title: string, rows: readonly string[]): string[] {
  return rows.length === 0 ? [] : [title, ...rows.map((row) => `  ${row}`)];
}

function reachLines({ routes, mounts, pages, tests }: Reach): string[] {
  const lists = {
    route: routes.map((route) => routeLine({ kind: "route", ...route })),
    page: pages.map(({ url, file }) => `${url}  ${file}`),
    test: tests,
  };
  const lines = Object.entries(lists).flatMap(([noun, rows]) =>
    titled(`Reaches ${count(rows.length, noun)}:`, capped(rows)),
  );
  const above = mounts.map(({ file, routes }) => `${file}  ${count(routes.length, "route")}`);
  lines.push(...titled("As middleware, a provider or a prefix, it may reach what these mount:", capped(above)));
  return lines.length > 0 ? lines : ["Reaches no route, page or test through imports."];
}

/** An answer in words. `total` is the number of matches before any limit. Long lists are cut, and say so. */
export function summarizeAnswer(answer: Answer & { text: string; total: number }): string {
  const { text, total } = answer;
  const list = <Match>({ matches, near }: Found<Match>, line: (match: Match) => string, miss: string): string[] => [
    ...(total > 0 ? capped(matches.map(line), total) : [`${miss} ${quote(text)}.`]),
    ...titled("Near matches:", near.map(line)),
  ];
  const lines = (): string[] => {
    switch (answer.kind) {
      case "route":
        return list(answer, routeLine, "No route or page answers");
      case "symbol":
        return list(answer, symbolLine, "Nothing exported is named");
      case "env":
        return list(answer, envLine, "No code reads");
      case "model":
        return total > 0 ? answer.matches.flatMap(modelLines) : list(answer, modelHead, "No model is named");
      case "importers": {
        const rows = list(answer, importerLine, answer.known ? "Nothing imports" : "The map has no file");
        const files = total > 0 ? titled(`Imported by ${count(total, "file")}:`, rows) : rows;
        return answer.reaches ? [...reachLines(answer.reaches), ...files] : files;
      }
    }
  };
  return lines().map(printable).join("\n");
}
