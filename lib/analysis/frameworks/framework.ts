// The one shape that every framework's module has.

import type { Findings, Model, Site } from "../../model/project-map.ts";
import type { UrlSyntax } from "../../model/url-syntax.ts";
import type { Machine } from "../evaluate/machine.ts";
import type { RouterGraph } from "../evaluate/routers/graph.ts";
import type { Call, External, Value } from "../evaluate/values.ts";

/** A framework at work in one evaluation. */
export interface Reader {
  /** What a call into one of its packages gives, or undefined to leave the call symbolic. */
  call?(callee: External, call: Call): Value;
  /** Recognises its router as a parameter of a function that nothing calls: by declared type, else by name. */
  parameter?: { types: RegExp; names: RegExp; make(site: Site, spelling: string): Value };
  /** Runs after all code has. It may state more routes, pages and entry points. */
  finish?(): void;
  /** Its models, once it has finished. */
  models?(): Model[];
}

/** A framework. With neither `evaluate` nor `readFiles`, its use is a gap that names it. */
export interface Framework {
  /** The name that its rows show. */
  id: string;
  provides: "routes" | "pages" | "entry points" | "models";
  /** It serves without a router, so a call such as `x.get("/a")` elsewhere in the project cannot be one of its routes. */
  routerless?: true;
  /** The imports that show that a file uses it. */
  packages?: RegExp;
  /** The imported names that declare something. A file that takes only others, such as `Link`, does not use it. */
  names?: RegExp;
  /**
   * Calls that show its use in a file that does not import it: each is the name called, and what its chain starts from.
   * A global that `packages` matches as `global:Name` is a package too.
   */
  calls?: Readonly<Record<string, RegExp>>;
  /** The directives, such as "use server", that it needs among a file's facts. */
  directives?: readonly string[];
  /** Those of its packages that ordinary code calls too, and whose calls build no router or model. */
  passive?: RegExp;
  /** Its methods that mount, configure or start a router. A function that calls one is a place to start evaluating. */
  routerMethods?: readonly string[];
  /** How its URL patterns are spelt and matched. */
  urlSyntax?: UrlSyntax;
  /** Reads it by evaluation: it gives meaning to calls into its packages, and states its routes in the graph. */
  evaluate?(graph: RouterGraph): Reader;
  /** Reads it from the names and facts of the project's files. It is called for every project in its language. */
  readFiles?(machine: Machine, found: Findings): void;
}
