// The tests that may run changed code. Missing one is worse than running one too many.
import { isTestCode } from "../../languages/list.ts";
import type { ProjectMap, Route } from "../../model/project-map.ts";
import { clientsOf } from "../symbols/clients.ts";
import { symbolAt } from "../symbols/table.ts";
import type { Uses } from "../symbols/uses.ts";
import type { Dependants } from "./dependants.ts";
import { runnersOf } from "./runners.ts";
import type { Start } from "./start.ts";
import { type Code, pathOf, walk } from "./walk.ts";

type Endpoint = Pick<Route, "method" | "url" | "file">;

/** A helper with so many URLs is where the tests that import it get all of theirs. */
const URLS_OF_A_TABLE = 20;

/**
 * The test code that requests one of the routes by its URL, and the files that may do so by a URL that they compute:
 * those that call a member named like its method, and neither spell a route's URL nor import a table of them.
 */
function requesting(
  served: readonly Route[],
  { resolver }: Uses,
  routes: readonly Endpoint[],
): { requests: Code[]; unsure: string[] } {
  if (routes.length === 0) return { requests: [], unsure: [] };
  const wanted = new Set(routes.map(({ method, url }) => `${method} ${url}`));
  const clients = [...clientsOf(resolver, served, resolver.pathsWith("urls").filter(isTestCode))];
  const requests = clients
    .flatMap(([{ method, url }, places]) => (wanted.has(`${method} ${url}`) ? places : []))
    .map(({ file, line }) => {
      const table = resolver.file(file);
      return (table && symbolAt(table, line)) ?? file;
    });
  const spelt = Map.groupBy(
    clients.flatMap(([, places]) => places),
    ({ file }) => file,
  );
  const tables = [...spelt].flatMap(([file, places]) => (places.length >= URLS_OF_A_TABLE ? file : []));
  const spelling = new Set([...spelt.keys(), ...tables.flatMap(resolver.imports.importersOf)]);
  const verbs = new Set(routes.flatMap(({ method }) => (method === "ALL" ? ["get", "post"] : method.toLowerCase())));
  const unsure = [...verbs].flatMap((verb) => resolver.pathsWith("uses", verb)).filter((file) => !spelling.has(file));
  return { requests, unsure };
}

/** The tests that reach the start, or request one of the routes that it reaches, or lie in one of its folders. Nearest first. */
export function testsOf(
  map: ProjectMap,
  all: Dependants,
  { code, incidental, folders, lostRoutes, suite }: Start,
  reached: readonly (Endpoint & { possible?: true })[],
  isCertain: boolean,
): string[] {
  const { uses } = all;
  const dependants = { of: (each: Code) => all.of(each).filter(({ possible }) => !isCertain || !possible) };
  const routes = reached.filter(({ possible }) => !isCertain || !possible);
  const start = [...code, ...incidental];
  const tests = suite.under("");
  if (tests.length === 0) return [];
  const bits = new Map(tests.map((test, at) => [test, 1n << BigInt(at)]));
  const setOf = (paths: readonly string[]): bigint => paths.reduce((set, test) => set | (bits.get(test) ?? 0n), 0n);
  const own = (each: Code): bigint =>
    setOf(typeof each === "string" || !pathOf(each).endsWith(".py") ? suite.setUpBy(pathOf(each)) : []) |
    (bits.get(suite.testOf(each) ?? "") ?? 0n);
  const { requests, unsure } = requesting([...map.routes, ...lostRoutes], uses, [...routes, ...lostRoutes]);
  const mayRequest = isCertain ? 0n : setOf(unsure);
  const loadRoutes = mayRequest && runnersOf(dependants, [...new Set(routes.map(({ file }) => file))], own);
  const running = runnersOf(dependants, [...start, ...requests], own) | (mayRequest & loadRoutes);
  const selected = running | setOf(isCertain ? [] : folders.flatMap(suite.under));

  // A walk meets the nearest first. What only a request or a folder selects comes last.
  const order = new Set([...walk(all, start, () => true).keys(), ...requests].map(pathOf).concat(tests));
  return [...order].filter((path) => (selected & (bits.get(path) ?? 0n)) !== 0n);
}
