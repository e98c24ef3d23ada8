// Symfony's route files in YAML and XML. Each becomes a program that binds its entries, as they are written.

import { isMap, isScalar, LineCounter, parseDocument } from "yaml";
import { XMLParser } from "#xml";
import { lineFinder } from "../../analysis/extract/lines.ts";
import { stringsIn, tableOf } from "../../analysis/manifests/data-shapes.ts";
import { WITH_ATTRIBUTES, xmlFacts } from "../../analysis/manifests/xml.ts";
import { type Facts, gapFacts } from "../../model/facts.ts";
import type { Entry, Expr } from "../../model/program.ts";
import { ENTRIES } from "./route-entries.ts";

type Written = [fields: Record<string, unknown>, line: number];

/** The fields that are read. Each is a list: a path may have translations. */
const KEPT = ["path", "methods", "controller", "resource", "prefix", "name_prefix", "exclude"];

function entryOf([written, line]: Written): Expr {
  const fields: Record<string, unknown> = {
    ...written,
    path: written.path ?? written.pattern,
    controller: written.controller ?? tableOf(written.defaults)._controller,
    resource: tableOf(written.resource).path ?? written.resource,
    methods: stringsIn(written.methods).flatMap((each) => each.split(/[|,\s]+/)),
  };
  const entries = KEPT.map((key): Entry => [key, ["list", stringsIn(fields[key])]]);
  const tables = ["requirements", "defaults"].map((key): Entry => {
    const pairs = Object.entries(tableOf(written[key]));
    return [key, ["object", pairs.map(([name, value]) => [name, String(value)])]];
  });
  return [
    "object",
    [["line", line], ...tables, ...entries.filter(([key]) => stringsIn(fields[String(key)]).length > 0)],
  ];
}

function yamlFacts(text: string): Facts {
  const lineCounter = new LineCounter();
  // Symfony also takes a plain value that is a dash, or that starts with `@` or `%`.
  const strict = text.replace(/(?<=: +)(?:-(?= *[,}])|[@%][^\s,}]*)/g, '"$&"');
  const document = parseDocument(strict, { lineCounter, uniqueKeys: false, merge: true, logLevel: "silent" });
  const [error] = document.errors;
  if (error) return gapFacts("not parsed: it is not valid YAML", error.linePos?.[0].line);
  const entriesIn = (map: unknown): Written[] =>
    (isMap(map) ? map.items : []).flatMap(({ key, value }): Written[] => {
      if (!isScalar(key) || !isMap(value)) return [];
      // The routes of the other environments are tools for development.
      if (String(key.value).startsWith("when@")) return key.value === "when@prod" ? entriesIn(value) : [];
      return [[tableOf(value.toJS(document)), lineCounter.linePos(key.range?.[0] ?? 0).line]];
    });
  return factsOf(entriesIn(document.contents));
}

function xmlEntries(document: Record<string, unknown>, text: string): Written[] {
  const lineAt = lineFinder(text);
  const routes = tableOf(document.routes);
  return [routes.route ?? [], routes.import ?? []].flat().map((element): Written => {
    const fields = tableOf(element);
    const keyed = (elements: unknown): Record<string, unknown> =>
      Object.fromEntries([elements ?? []].flat().map((each) => [tableOf(each).key, tableOf(each)["#text"]]));
    const { startIndex } = tableOf(Reflect.get(fields, XMLParser.getMetaDataSymbol() as symbol));
    return [
      { ...fields, defaults: keyed(fields.default), requirements: keyed(fields.requirement) },
      lineAt(Number(startIndex ?? 0)),
    ];
  });
}

/** A file with no entry of Symfony's shape is some other tool's, and has no facts. */
function factsOf(written: readonly Written[]): Facts {
  const entries = written.filter(([{ path, pattern, resource }]) => path ?? pattern ?? resource);
  if (entries.length === 0) return { outline: {}, wiring: {} };
  return {
    outline: { frameworks: ["symfony"] },
    wiring: {},
    program: [["let", ENTRIES, ["list", entries.map(entryOf)]]],
  };
}

/** The facts of a route file. */
export function routeFileFacts(text: string, path: string): Facts {
  if (!path.endsWith(".xml")) return yamlFacts(text);
  return xmlFacts(text, (document) => factsOf(xmlEntries(document, text)), {
    ...WITH_ATTRIBUTES,
    captureMetaData: true,
  });
}
