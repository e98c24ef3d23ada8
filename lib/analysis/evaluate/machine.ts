// The state of one evaluation of a project's reduced programs. The project's real code is never run.

import type { Served } from "../../model/links.ts";
import type { Modules } from "../../model/modules.ts";
import type { ClassCode, Expr, FunctionCode, Program } from "../../model/program.ts";
import type { Gap, Site } from "../../model/project-map.ts";
import type { Sources } from "../../model/sources.ts";
import { type ExportTable, exportTables } from "../resolve/exports.ts";
import type { DefaultBranch } from "./defaults.ts";
import type { LastCall } from "./repeats.ts";
import type { Scope } from "./scope.ts";
import type { Semantics } from "./semantics.ts";
import { type Call, type ClassValue, type Closure, type External, type Table, tableOf, type Value } from "./values.ts";

/** A speculative call of a function that no evaluated code has called. Its routes are withdrawn if a real call follows. */
export interface Speculation {
  withdrawn: boolean;
}

/** A module that has been run, or is running. */
export interface Instance {
  scope: Scope;
  /** CommonJS's `module`. */
  commonJs: Table;
}

/** Gives the meaning of a call into a package, or undefined to leave it symbolic. */
export type PackageCall = (callee: External, call: Call, machine: Machine) => Value;

/** The project that is evaluated. */
export interface Environment {
  sources: Sources;
  modules: Modules;
  programOf(file: string): Program;
  semanticsOf(file: string): Semantics;
  /** The id of the framework that an import belongs to, if freshmap reads it. */
  frameworkOf(specifier: string, from: string): string | undefined;
}

/** One evaluation. */
export interface Machine extends Environment {
  exportsOf(file: string): ExportTable;
  onPackageCall: PackageCall;
  instances: Map<string, Instance>;
  /** What code assigns to `globalThis`. */
  globals: Table;
  /** Every class that has been declared. */
  classes: ClassValue[];
  /** Once all code has run: the language of the framework that is being read. */
  reading?: string;
  gaps: (Gap & { speculation?: Speculation })[];
  /** The files that frameworks serve by their names. */
  served: Served[];
  /** The calls that look as if they add a route, to something that is not known. */
  strays: (Site & { speculation: Speculation | undefined; written?: Expr })[];
  /** Every function that has been made, until it is called or is a route's handler. */
  uncalled: Map<FunctionCode, Closure>;
  /** The functions that could add routes, until they are called. */
  waiting: Map<FunctionCode, Closure>;
  called: Set<FunctionCode>;
  /** The functions that were given to code that is not followed, which may call them with anything. */
  handed: Set<FunctionCode | ClassCode>;
  instantiated: Set<ClassCode>;
  speculations: Map<FunctionCode | ClassCode, Speculation>;
  speculation: Speculation | undefined;
  /** The functions being run, and the calls that started them. */
  stack: { code: FunctionCode; call: Call; unknownConditions: number }[];
  lastCalls: Map<FunctionCode, LastCall>;
  /** How often a router was made, added to, or given to a function. */
  routerUses: number;
  /** The exports that are being looked up. */
  asked: [file: string, name: string][];
  /** How many conditions that are known only at run time the current statement is under. */
  unknownConditions: number;
  /** For each of those conditions, how it goes by default, if that is known. */
  defaultBranches: (DefaultBranch | undefined)[];
  depth: number;
  /** The steps left for the current entry point. */
  fuel: number;
  /** The steps left for all entry points together. */
  reserve: number;
  /** Whether the current entry point ran into a bound. */
  exhausted: boolean;
}

const FUEL_FOR_AN_ENTRY = 1_000_000;

/** All entry points draw on one reserve, to which each adds a little. Many costly ones then take no longer than a few. */
const FIRST_RESERVE = 10_000_000;
const RESERVE_FOR_AN_ENTRY = 20_000;

/** A fresh evaluation. */
export function createMachine(environment: Environment, onPackageCall: PackageCall = () => undefined): Machine {
  return {
    ...environment,
    exportsOf: exportTables(environment.sources, environment.modules),
    onPackageCall,
    instances: new Map(),
    globals: { ...tableOf(), open: true },
    classes: [],
    gaps: [],
    served: [],
    strays: [],
    uncalled: new Map(),
    waiting: new Map(),
    called: new Set(),
    handed: new Set(),
    instantiated: new Set(),
    speculations: new Map(),
    speculation: undefined,
    stack: [],
    lastCalls: new Map(),
    routerUses: 0,
    asked: [],
    unknownConditions: 0,
    defaultBranches: [],
    depth: 0,
    fuel: FUEL_FOR_AN_ENTRY,
    reserve: FIRST_RESERVE,
    exhausted: false,
  };
}

/** Notes something that could not be worked out. */
export function noteGap(machine: Machine, { file, line }: Site, reason: string): void {
  machine.gaps.push({ file, line, reason, ...(machine.speculation && { speculation: machine.speculation }) });
}

/** Notes that a function is called or a class instantiated, which withdraws an earlier speculative call of it. */
export function withdrawSpeculation(machine: Machine, code: FunctionCode | ClassCode): void {
  const earlier = machine.speculations.get(code);
  if (earlier && earlier !== machine.speculation) earlier.withdrawn = true;
}

/** Runs one entry point with fresh bounds, and notes a gap if it runs into one. */
export function bounded<Result>(machine: Machine, file: string, work: () => Result): Result {
  machine.reserve += RESERVE_FOR_AN_ENTRY;
  const granted = Math.min(FUEL_FOR_AN_ENTRY, machine.reserve);
  machine.fuel = granted;
  machine.exhausted = false;
  const result = work();
  machine.reserve -= granted - Math.max(0, machine.fuel);
  if (machine.exhausted)
    machine.gaps.push({
      file,
      line: null,
      reason: "too much code to follow from here: routes or models may be missing",
    });
  return result;
}

/** Runs code that the real program may or may not run. What it assigns becomes one of several possible values. */
export function conditionally<Result>(machine: Machine, work: () => Result, defaultBranch?: DefaultBranch): Result {
  machine.defaultBranches[machine.unknownConditions++] = defaultBranch;
  const result = work();
  machine.unknownConditions--;
  return result;
}
