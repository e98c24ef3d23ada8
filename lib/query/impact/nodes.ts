// The nodes that a resolver's edges lead to. Each can be named without the resolver, so the graph can outlive it.
import type { EntryPoint, Page, Route } from "../../model/project-map.ts";
import type { Declared } from "../symbols/table.ts";
import type { Edge as AnyEdge, Code } from "./walk.ts";

/** A row of the map. */
export type Row = Route | Page | EntryPoint;

/** A way into the code. Its edges lead to the tests that take it. */
export interface Entrance {
  kind: "entrance";
  row: Row;
}

/** A node that stands for a set of places. Its kind, its symbol and its key say which. */
export type Virtual =
  /** All that uses a class, a subclass or an object in any way, and so may have an instance of it. */
  | { kind: "origins"; symbol: Declared; key?: undefined }
  /** The code that declares a type. It matters if the type or a field of it has changed. */
  | { kind: "declaring"; symbol: Declared; key?: undefined }
  /** All that uses a type, or a type with a field of it. */
  | { kind: "holding"; symbol: Declared; key?: undefined }
  /** The calls that a method's parameters do not fit. They matter if it has changed, since they may have fitted before. */
  | { kind: "misfitting"; symbol: Declared; key?: undefined }
  /** What runs one kind of a model's callbacks: a call that writes a record, or the writing of a record that owns one. */
  | { kind: "writers"; symbol: Declared; key: string }
  /** A language's calls that make one kind of write, on a class or on a receiver that is not known. */
  | { kind: "writes"; symbol: Declared | undefined; key: string }
  /** Some references, as one node for all the namesakes that they may mean. */
  | { kind: "sites"; symbol?: undefined; key: string }
  /** The places that send some names on a channel. */
  | { kind: "senders"; symbol?: undefined; key: string }
  /** The test code that has queued jobs run. */
  | { kind: "jobs"; symbol?: undefined; key?: undefined }
  /** The pages that a file is, or is around. */
  | { kind: "pages"; symbol?: undefined; key: string };

/** Any node. */
export type Node = Code | Entrance | Virtual;

/** An edge to one. */
export type Edge = AnyEdge<Node>;

/** The node of all that uses a class or an object. */
export const originsOf = (symbol: Declared): Virtual => ({ kind: "origins", symbol });
