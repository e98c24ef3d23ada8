// The test code that requests a route or visits a page: by its URL, its name, its action, or a URL that it keeps.
import { isTestCode } from "../../languages/list.ts";
import { ACTION, BASE_URL } from "../../model/dispatch.ts";
import type { Page, Route } from "../../model/project-map.ts";
import { type Client, clientsOf } from "../symbols/clients.ts";
import type { Resolver } from "../symbols/resolver.ts";
import type { Signals } from "../symbols/signals.ts";
import { trackedOnce } from "../symbols/tracked.ts";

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

/** What requests are read from. */
interface Readers {
  resolver: Resolver;
  signals: Signals;
}

/** The requests of a project's tests. It keeps nothing of its readers, which may be others each time. */
export class Requests {
  readonly #readers: () => Readers;
  readonly #map: { routes(): readonly Route[]; pages(): readonly Page[] };

  constructor(readers: () => Readers, map: { routes(): readonly Route[]; pages(): readonly Page[] }) {
    this.#readers = readers;
    this.#map = map;
  }

  get #resolver(): Resolver {
    return this.#readers().resolver;
  }

  readonly #spelt = trackedOnce(() => {
    const clients = clientsOf(this.#resolver, this.#map.routes(), this.#resolver.pathsWith("urls").filter(isTestCode));
    return Map.groupBy(clients, ([route]) => keyOf(route));
  });

  readonly #urls = trackedOnce(
    () => new Set(this.#map.routes().map((route) => knownUrl(route).replace(/\/(?:[:{<][^/]*\/?)?$/, ""))),
  );

  #sending(channel: string, names: readonly string[], possible: boolean): Client[] {
    return this.#readers()
      .signals.senders(channel, names)
      .map(({ file, signal }) => ({ file: file.path, line: signal.line, ...(possible && { possible }) }));
  }

  /** The places that request a route. */
  of(route: Route): Client[] {
    const segments = knownUrl(route).replace(/\/$/, "").split("/");
    const bases = segments.map((_, at) => segments.slice(0, at + 1).join("/")).slice(-1 - ADDED_SEGMENTS);
    const action = route.handled_by?.name.replace(/.*::/, "") ?? "";
    return [
      ...new Set(
        this.#spelt()
          .get(keyOf(route))
          ?.flatMap(([, places]) => places),
      ),
      ...this.#sending(ACTION, [action], false),
      ...this.#sending(ACTION, route.name ? [route.name] : [], true),
      ...this.#sending(ACTION, [action.replace(/^[^.]*/, "")], true),
      ...this.#sending(
        BASE_URL,
        bases.filter((url) => this.#urls().has(url)),
        true,
      ),
    ];
  }

  readonly #visits = trackedOnce(() => {
    const browsing = VISITING.flatMap((name) => this.#resolver.pathsWith("uses", name)).filter(isTestCode);
    const asRoutes = this.#map.pages().map((page): Route => ({ ...page, method: "GET", line: 0 }));
    return Map.groupBy(clientsOf(this.#resolver, asRoutes, [...new Set(browsing)]), ([{ url }]) => url);
  });

  /** The places that open a page in a browser. */
  visiting({ url }: Page): Client[] {
    return [
      ...new Set(
        this.#visits()
          .get(url)
          ?.flatMap(([, places]) => places),
      ),
    ];
  }

  /** The test files that spell a route's URL, or import a table of them. They are taken to compute no other. */
  readonly spelling = trackedOnce((): ReadonlySet<string> => {
    const places = [...this.#spelt().values()].flat().flatMap(([, each]) => each);
    const byFile = Map.groupBy(places, ({ file }) => file);
    const tables = [...byFile].flatMap(([file, { length }]) => (length >= URLS_OF_A_TABLE ? file : []));
    return new Set([...byFile.keys(), ...tables.flatMap(this.#resolver.imports.importersOf)]);
  });

  /** The files that call something which may send a request. */
  readonly sending = trackedOnce(
    (): ReadonlySet<string> => new Set(SENDING.flatMap((name) => this.#resolver.pathsWith("uses", name))),
  );
}
