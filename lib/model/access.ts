// What a language tells the code that decides who may call a route.
import type { Flow, FlowClass, FlowFunction, Invocation } from "./flow.ts";
import type { Program } from "./program.ts";
import type { CodeRef } from "./project-map.ts";

/** `protected` if an anonymous caller is turned away, `public` if not, `unknown` if the source does not settle it. */
export type Access = "protected" | "public" | "unknown";

/** Code in its file. */
export interface Placed<Code extends Flow = Flow> {
  file: string;
  flow: Code;
}

/** A call, with what holds it, innermost last. */
export interface FoundCall extends Placed<Invocation> {
  around: readonly Flow[];
}

/** A step before a handler. */
export interface Guard extends CodeRef {
  /** The expression that puts it on the route. */
  use?: Placed | undefined;
  /** What it does to an anonymous caller, where a framework's rule settles that. Its code is then not read. */
  verdict?: Access | undefined;
  /** Why it has that verdict, to follow its name in a sentence. */
  reason?: string;
  /** In place of those of `use`. */
  arguments?: string[];
  /** The code to run, where `use` does not lead to it. */
  code?: Placed | undefined;
  /** Its code refuses by returning false. */
  isPredicate?: boolean;
  /** It chooses other guards. These run if it leaves the choice to its framework. */
  otherwise?: Guard[];
  /** It runs only if each of these is true, or with `negated` false. */
  conditions?: (Placed & { negated?: boolean })[];
}

/** The modules of settings. A framework hands their values to code that does not import them. */
export const SETTINGS_MODULE = /settings/;

/** A route with the code behind it. */
export interface Endpoint {
  method: string;
  url: string;
  /** The path of one request for it. */
  path: string;
  file: string;
  line: number | undefined;
  /** The call that declares it, if one does. */
  declaration: FoundCall | undefined;
  /** As the map has it, or "". */
  handlerName: string;
  handler: Placed<FlowFunction> | undefined;
  /** The class of the handler, and the project's classes that it inherits from. */
  classes: Placed<FlowClass>[];
}

/** What a framework's rules can ask of the project. */
export interface Codebase {
  paths: readonly string[];
  /** A file's text, or "" if it cannot be read. */
  read(path: string): string;
  flowOf(path: string): Flow;
  /** All that holds some code, innermost first. */
  around(code: Placed): Flow[];
  /** The files outside tests that use one of these names. */
  filesUsing(...names: string[]): string[];
  /** The project's functions, classes and initial values that an expression names. */
  resolve(use: Placed): Placed[];
  /** A class and the project's classes that it inherits from. */
  lineage(type: Placed<FlowClass>): Placed<FlowClass>[];
  /** Whether an expression names one of the project's types that has a member with one of these names. */
  hasMember(use: Placed, names: readonly string[]): boolean;
  /** The strings in an expression, and in the constants and functions that it names. Undefined stands for others. */
  textsIn(use: Placed): (string | undefined)[];
}

/** Completes the guards that the map has for a route, by the rules of its framework. */
export type Chain = (endpoint: Endpoint, guards: Guard[]) => Guard[];

/** One language's part in deciding access. */
export interface AccessRules {
  /** Gives the function that lowers a file's text to a whole program. */
  loadLowering(): Promise<(text: string, path: string) => Program>;
  /** What libraries' guards do to an anonymous caller, by their spelling. The first match counts. `writes` lets reads through. */
  guards: readonly [spelling: RegExp, verdict: Access | "writes"][];
  /** The calls into libraries that turn an anonymous caller away, by their spelling. */
  demands?: RegExp;
  /** The methods through which a framework runs a guard that is a class. */
  entries: readonly string[];
  /** Those methods that refuse by returning false. */
  predicates?: readonly string[];
  /** The method by which a subclass of a library's guard decides for itself, given an error and the user. */
  decider?: string;
  /** The name by which guards know a route's action, where that is not its handler's. */
  actionOf?(endpoint: Endpoint): string | undefined;
  /** What a framework's own members of a controller give, by its name and the names of all its bases. */
  ofController?: Readonly<Record<string, (name: string, bases: string[]) => string | boolean>>;
  /** The call that makes a guard from a test of the user. */
  testsUser?: string;
  /** The options by which a library's guard is given a test of the requests that it lets through. */
  skippers?: readonly string[];
  /** The methods by which a type fills a parameter from the request. */
  extractors?: readonly string[];
  /** What the framework gives a function's parameters, in order, where they have no types. */
  positional?: readonly string[];
  /** The calls in a parameter's type or default that run a function to fill it. */
  injects?: RegExp;
  /** The decorator that puts a value on a handler under a key, and the calls by which a guard reads it. */
  metadata?: { sets: RegExp; gets: RegExp };
  /** By framework: a guard's answer stops a request only if it makes one of these calls. */
  aborts?: Readonly<Record<string, RegExp>>;
  /** The libraries' methods that only return a field, and the name of each one's field. */
  inherited?: Readonly<Record<string, string>>;
  /** The project's own types named `…Request` are kinds of the request, and not its body. */
  ownRequests?: true;
  /** A function's decorators run when it is called, and not only when it serves a route. */
  runsDecorators?: true;
  /** `next(items)` is the language's own function, and not the next step. */
  hasBuiltinNext?: true;
  /** A router's middleware is given the path without the router's prefix. */
  relativePaths?: true;
  /** An empty list or dictionary is false. */
  emptyIsFalse?: true;
  /** A function's last expression is its result. */
  returnsLast?: true;
  /** Errors are returned, and not thrown. */
  returnsErrors?: true;
  /** Naming a method calls it. */
  callsBare?: true;
  /** By framework. Each is made once for a project. */
  chains?: Readonly<Record<string, (codebase: Codebase) => Chain>>;
}
