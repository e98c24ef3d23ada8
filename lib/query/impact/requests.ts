// The test code that requests a route or visits a page: by its URL, its name, its action, or a URL that it keeps.
import { memoized } from "../../base/memoized.ts";
import { isTestCode } from "../../languages/list.ts";
import { ACTION, BASE_URL } from "../../model/dispatch.ts";
import type { Page, Route } from "../../model/project-map.ts";
import { type Client, clientsOf } from "../symbols/clients.ts";
import type { Resolver } from "../symbols/resolver.ts";
import type { Signals } from "../symbols/signals.ts";

/** A helper with so many URLs is where the tests that import it get all of theirs. */
const URLS_OF_A_TABLE = 20;

/** The members by which a test may send a request. */
const SENDING = "get post put patch delete $get $post request inject fetch handle call open".split(" ");

/** The calls by which a test drives a browser. */
const VISITING = ["goto", "visit"];

/** How many segments a test may add to a URL that it keeps. */
const ADDED_SEGMENTS = 2;

/** A route's URL without a prefix that could not be worked out. */
const knownUrl = ({ url }: Route): string => url.replace(/^\/\?(?=\/)/, "");

const keyOf = ({ method, url }: Route): string => `${method} ${url}`;

/** The requests of a project's tests. */
export class Requests {
  readonly #resolver: Resolver;
  readonly #signals: Signals;
  readonly #routes: readonly Route[];
  readonly #pages: readonly Page[];

  constructor(resolver: Resolver, signals: Signals, routes: readonly Route[], pages: readonly Page[]) {
    this.#resolver = resolver;
    this.#signals = signals;
    this.#routes = routes;
    this.#pages = pages;
  }

  readonly #spelt = memoized(() => {
    const clients = clientsOf(this.#resolver, this.#routes, this.#resolver.pathsWith("urls").filter(isTestCode));
    return Map.groupBy(clients, ([route]) => keyOf(route));
  });

  readonly #urls = memoized(
    () => new Set(this.#routes.map((route) => knownUrl(route).replace(/\/(?:[:{<][^/]*\/?)?$/, ""))),
  );

  #sending(channel: string, names: readonly string[], possible: boolean): Client[] {
    return this.#signals
      .senders(channel, names)
      .map(({ file, signal }) => ({ file: file.path, line: signal.line, ...(possible && { possible }) }));
  }

  /** The places that request a route. */
  of(route: Route): Client[] {
    const segments = knownUrl(route).replace(/\/$/, "").split("/");
    const bases = segments.map((_, at) => segments.slice(0, at + 1).join("/")).slice(-1 - ADDED_SEGMENTS);
    const action = route.handled_by?.name.replace(/.*::/, "") ?? "";
    return [
      ...(this.#spelt(0).get(keyOf(route)) ?? []).flatMap(([, places]) => places),
      ...this.#sending(ACTION, [action], false),
      ...this.#sending(ACTION, route.name ? [route.name] : [], true),
      ...this.#sending(ACTION, [action.replace(/^[^.]*/, "")], true),
      ...this.#sending(
        BASE_URL,
        bases.filter((url) => this.#urls(0).has(url)),
        true,
      ),
    ];
  }

  readonly #visits = memoized(() => {
    const browsing = VISITING.flatMap((name) => this.#resolver.pathsWith("uses", name)).filter(isTestCode);
    const asRoutes = this.#pages.map((page): Route => ({ ...page, method: "GET", line: 0 }));
    return Map.groupBy(clientsOf(this.#resolver, asRoutes, [...new Set(browsing)]), ([{ url }]) => url);
  });

  /** The places that open a page in a browser. */
  visiting({ url }: Page): Client[] {
    return (
      this.#visits(0)
        .get(url)
        ?.flatMap(([, places]) => places) ?? []
    );
  }

  /** The test files that spell a route's URL, or import a table of them. They are taken to compute no other. */
  readonly spelling = memoized((): ReadonlySet<string> => {
    const places = [...this.#spelt(0).values()].flat().flatMap(([, each]) => each);
    const byFile = Map.groupBy(places, ({ file }) => file);
    const tables = [...byFile].flatMap(([file, { length }]) => (length >= URLS_OF_A_TABLE ? file : []));
    return new Set([...byFile.keys(), ...tables.flatMap(this.#resolver.imports.importersOf)]);
  });

  /** The files that call something which may send a request. */
  readonly sending = memoized(
    (): ReadonlySet<string> => new Set(SENDING.flatMap((name) => this.#resolver.pathsWith("uses", name))),
  );
}
