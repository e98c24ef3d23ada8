// The tests that may run changed code. Missing one is worse than running one too many.
import { ancestorsOf, dirOf, isWithin } from "../../base/files/paths.ts";
import { classify, hasTestName, isTestCode } from "../../languages/list.ts";
import type { ProjectMap, Route } from "../../model/project-map.ts";
import { FIXTURES } from "../reach.ts";
import { clientsOf } from "../symbols/clients.ts";
import { symbolAt } from "../symbols/table.ts";
import type { Uses } from "../symbols/uses.ts";
import type { Dependants } from "./dependants.ts";
import { runnersOf } from "./runners.ts";
import { type Code, pathOf, walk } from "./walk.ts";

/** What a runner loads before every test, though no test imports it. */
const SETUP = /(?:(?:^|[/._-])(?:setup|teardown|preload|bootstrap)|Setup|Teardown|_helper)(?![a-z])[^/]*$/;

/** What lies among tests and is never run as one. */
const SUPPORT =
  /(?:^|\/)(?:__mocks__|__fixtures__|fixtures?|mocks?|support|helpers?|utils?|factories|testdata)(?:\/|\.\w+$)|__init__|\.d\.[cm]?ts$|\.config\./;

/** The files that a runner takes as tests. One in a test folder counts without a test's name if nothing imports it. */
export function testFiles({ files }: ProjectMap, { resolver }: Uses): string[] {
  return files.filter((file) => {
    if (!isTestCode(file) || classify(file)?.kind.role !== "source" || FIXTURES.test(file)) return false;
    if (hasTestName(file)) return !/\.stories\./.test(file);
    return !SETUP.test(file) && !SUPPORT.test(file) && resolver.imports.importersOf(file).length === 0;
  });
}

/** The folder of the nearest package around a file that has tests, or else the root. */
export function testedPackage({ config }: ProjectMap, tests: readonly string[], path: string): string {
  const packages = new Set(config.packages.map(({ file }) => dirOf(file)));
  return ancestorsOf(path).find((dir) => packages.has(dir) && tests.some((test) => isWithin(dir, test))) ?? "";
}

/** The test code that requests one of the routes by its URL. */
function requesting(map: ProjectMap, { resolver }: Uses, routes: readonly Pick<Route, "method" | "url">[]): Code[] {
  if (routes.length === 0) return [];
  const wanted = new Set(routes.map(({ method, url }) => `${method} ${url}`));
  return [...clientsOf(resolver, map.routes, resolver.pathsWith("urls").filter(isTestCode))]
    .flatMap(([{ method, url }, clients]) => (wanted.has(`${method} ${url}`) ? clients : []))
    .map(({ file, line }) => {
      const table = resolver.file(file);
      return (table && symbolAt(table, line)) ?? file;
    });
}

/** The folder whose tests all load a file though none imports it, if there is one. */
function preparedBy(map: ProjectMap, { resolver }: Uses, tests: readonly string[], path: string): string | undefined {
  if (FIXTURES.test(path)) return dirOf(path);
  const isSetup = SETUP.test(path) && /test|spec|jest/i.test(path) && !hasTestName(path);
  return isSetup && resolver.imports.importersOf(path).length === 0 ? testedPackage(map, tests, path) : undefined;
}

/** The tests that reach the start, or request one of the routes that it reaches, or lie in one of the folders. Nearest first. */
export function testsOf(
  map: ProjectMap,
  dependants: Dependants,
  start: readonly Code[],
  { routes, folders }: { routes: readonly Pick<Route, "method" | "url">[]; folders: readonly string[] },
): string[] {
  const { uses } = dependants;
  const tests = testFiles(map, uses);
  if (tests.length === 0) return [];
  const bits = new Map(tests.map((test, at) => [test, 1n << BigInt(at)]));
  const under = (dir: string | undefined): bigint =>
    [...bits].reduce((set, [test, bit]) => (dir !== undefined && isWithin(dir, test) ? set | bit : set), 0n);
  const own = (code: Code): bigint => {
    const folder = typeof code === "string" ? preparedBy(map, uses, tests, code) : undefined;
    return folder === undefined ? (bits.get(pathOf(code)) ?? 0n) : under(folder);
  };
  const requests = requesting(map, uses, routes);
  const selected = folders.reduce((set, dir) => set | under(dir), runnersOf(dependants, [...start, ...requests], own));

  // A walk meets the nearest first. What only a request or a folder selects comes last.
  const order = new Set([...walk(dependants, start, () => true).keys(), ...requests].map(pathOf).concat(tests));
  return [...order].filter((path) => (selected & (bits.get(path) ?? 0n)) !== 0n);
}
