// The tests that may run changed code. Missing one is worse than running one too many.
import { dirOf, isWithin } from "../../base/files/paths.ts";
import { isTestCode } from "../../languages/list.ts";
import type { ProjectMap, Route } from "../../model/project-map.ts";
import { FIXTURES } from "../reach.ts";
import { clientsOf } from "../symbols/clients.ts";
import { symbolAt } from "../symbols/table.ts";
import type { Uses } from "../symbols/uses.ts";
import type { Dependants } from "./dependants.ts";
import { runnersOf } from "./runners.ts";
import type { Start } from "./start.ts";
import type { Suite } from "./suite.ts";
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

/** The folder whose tests all run some code though none imports it. A fixture runs only for the tests that ask for it. */
function preparedBy(suite: Suite, code: Code): string | undefined {
  const path = pathOf(code);
  if (!FIXTURES.test(path)) return suite.setUpBy(path);
  return typeof code === "string" ? dirOf(path) : undefined;
}

/** The tests that reach the start, or request one of the routes that it reaches, or lie in one of its folders. Nearest first. */
export function testsOf(
  map: ProjectMap,
  dependants: Dependants,
  { code, incidental, folders, lostRoutes, suite }: Start,
  routes: readonly Endpoint[],
): string[] {
  const { uses } = dependants;
  const { tests } = suite;
  const start = [...code, ...incidental];
  if (tests.length === 0) return [];
  const bits = new Map(tests.map((test, at) => [test, 1n << BigInt(at)]));
  const under = (dir: string | undefined): bigint =>
    dir === undefined ? 0n : [...bits].reduce((set, [test, bit]) => (isWithin(dir, test) ? set | bit : set), 0n);
  const own = (each: Code): bigint => under(preparedBy(suite, each)) | (bits.get(pathOf(each)) ?? 0n);
  const { requests, unsure } = requesting([...map.routes, ...lostRoutes], uses, [...routes, ...lostRoutes]);
  const mayRequest = unsure.reduce((set, file) => set | (bits.get(file) ?? 0n), 0n);
  const loadRoutes = mayRequest && runnersOf(dependants, [...new Set(routes.map(({ file }) => file))], own);
  const running = runnersOf(dependants, [...start, ...requests], own) | (mayRequest & loadRoutes);
  const selected = folders.reduce((set, dir) => set | under(dir), running);

  // A walk meets the nearest first. What only a request or a folder selects comes last.
  const order = new Set([...walk(dependants, start, () => true).keys(), ...requests].map(pathOf).concat(tests));
  return [...order].filter((path) => (selected & (bits.get(path) ?? 0n)) !== 0n);
}
