// What can be asked of the map, and the shape of the answers.
import type { Model, Page, Route, Site, SymbolKind, TypeKind } from "../model/project-map.ts";

/** Every kind of question. */
export const QUERY_KINDS = ["route", "symbol", "model", "env", "importers"] as const;

/** One of them. */
export type QueryKind = (typeof QUERY_KINDS)[number];

/** A route or page that answers a request. */
export interface RouteMatch extends Omit<Route, "line"> {
  kind: "route" | "page";
  line?: number;
  /** What each parameter of `url` stands for in the request. */
  params?: Record<string, string>;
  /** A part of `url` is known only at run time, so it may not answer after all. */
  possible?: true;
}

/** A declaration. */
export interface SymbolMatch extends Site {
  name: string;
  kind: TypeKind | SymbolKind | "component" | "model";
}

/** One read of an environment variable. */
export interface EnvMatch extends Site {
  name: string;
  has_default: boolean;
}

/** A file that depends on another. */
export interface ImporterMatch {
  file: string;
  /** How many imports away it is; only in a transitive answer. */
  depth?: number;
  /** The next file on the way, where that is not the one asked about. */
  via?: string;
  /** It only passes names on. */
  reexport?: true;
}

/** What a change to a file can affect. */
export interface Reach {
  routes: Route[];
  /** Other routes, mounted by the file or the nearest above it. As a prefix or as middleware, it reaches them too. */
  mounts: { file: string; routes: Route[] }[];
  pages: Page[];
  tests: string[];
}

/** The matches, best first. `near` holds suggestions, when nothing matches but perhaps a catch-all route. */
export interface Found<Match> {
  matches: Match[];
  near: Match[];
}

/** The importers of a path. `known` is false if the map has no such file or folder. */
export interface Importers extends Found<ImporterMatch> {
  known: boolean;
  reaches?: Reach;
}

/** The answer to a question. */
export type Answer =
  | ({ kind: "route" } & Found<RouteMatch>)
  | ({ kind: "symbol" } & Found<SymbolMatch>)
  | ({ kind: "model" } & Found<Model>)
  | ({ kind: "env" } & Found<EnvMatch>)
  | ({ kind: "importers" } & Importers);
