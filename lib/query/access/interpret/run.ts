// The state of one run of a guard or a handler. Where a condition is not known both branches run, and are then merged.
import type { AccessRules, Placed } from "../../../model/access.ts";
import type { Flow, Invocation } from "../../../model/flow.ts";
import type { Site } from "../../../model/project-map.ts";
import type { Declared } from "../../symbols/table.ts";
import type { Code } from "../code.ts";
import {
  ABSENT,
  type Answer,
  type Atom,
  type Atoms,
  constant,
  From,
  joined,
  NONE,
  originOf,
  tainted,
  truthOf,
  truthOfAtom,
  unknown,
  usual,
} from "./values.ts";

/** How execution got to where it is. */
export interface Path {
  /** What the innermost condition depends on. */
  cause: number;
  /** Some condition on the way was settled by the lack of credentials. */
  isGated: boolean;
  isUnusual: boolean;
  /** The answer that has been sent, and where. */
  sent?: Answer & Site;
  /** A refusal that was thrown and caught. */
  caught?: Answer & Site;
}

/** One way in which a run ends. With no `answer`, the request goes on or succeeds. */
export interface Exit extends Path {
  answer?: (Answer & Site) | undefined;
  /** It is thrown, in a language where errors are returned. */
  isPanic?: boolean;
  /** The function has returned, as against calling the next step. */
  hasReturned?: boolean;
}

/** A value that leaves a function or a `try`. */
export interface Jump {
  value: Atoms;
  path: Path;
  site: Site;
}

/** What tells one route from another. */
export interface Facts {
  method: string;
  url: string;
  path: string;
  /** The handler's name. */
  action: string;
  /** The handler's own and its classes', nearest first. */
  decorators: readonly Placed[];
  /** The call that declares it. */
  declaration: Placed<Invocation> | undefined;
  /** The class whose instance serves the request. */
  owner: Declared | undefined;
}

/** A route's facts. It records what is read, so that a verdict can be used again for any route that agrees on that. */
export class RouteFacts {
  readonly facts: Facts;
  readonly reads = new Set<keyof Facts>();
  /** The names that were looked up in the owner. */
  readonly members = new Set<string>();
  /** The questions that were put to it, with their answers. */
  readonly tests: [test: (facts: Facts) => boolean, answer: boolean][] = [];
  timesRead = 0;
  /** How many functions were run for it. */
  callsRun = 0;

  constructor(facts: Facts) {
    this.facts = facts;
  }

  read<Key extends keyof Facts>(key: Key): Facts[Key] {
    this.reads.add(key);
    this.timesRead++;
    return this.facts[key];
  }

  /** Asks one question, on which far more routes agree than on a whole fact. */
  test(test: (facts: Facts) => boolean): boolean {
    const answer = test(this.facts);
    this.tests.push([test, answer]);
    this.timesRead++;
    return answer;
  }
}

/** The request, and what the run is about. */
export interface Subject {
  route: RouteFacts;
  isPage?: boolean;
  isGuard: boolean;
  /** The guard's name speaks of the caller, so any 403 of its own raises a doubt. */
  isNamedCheck?: boolean;
  /** The names that the project's settings say turn an anonymous caller away. */
  declared: ReadonlySet<string>;
  /** What was set up before the request, and has been worked out for any route. */
  constants: Map<Flow, Atoms>;
  /** What code takes from the request in a way that is not followed counts as a credential, and so is not there. */
  assumesCredentials?: boolean;
  /** The route's path, action and controller are taken to be unknown, so that the run stands for many routes. */
  isGeneral?: boolean;
  /** Only a call with such a name stops the request. */
  aborts?: RegExp | undefined;
}

/** Bounds one run, whatever the project holds. */
const MAX_STEPS = 40_000;
/** What code that sets an application up may take of them, and the most that it is charged. */
const SETUP_STEPS = 8_000;
const SETUP_CHARGE = 1_000;
const MAX_SETUP_DEPTH = 12;

type Change = [variables: Map<string, Atoms>, name: string, before: Atoms | undefined];

/** One run. */
export class Run {
  readonly code: Code;
  readonly rules: AccessRules;
  readonly subject: Subject;
  /** Undefined where no code runs, as after a `return`. */
  path: Path | undefined = { cause: 0, isGated: false, isUnusual: false };
  exits: Exit[] = [];
  returns: Jump[] = [];
  throws: Jump[] = [];
  /** The paths that leave the innermost loop, or go on to its next item. */
  leaps: { break: Path[]; continue: Path[] } = { break: [], continue: [] };
  /** The calls in progress, outermost first. */
  readonly calls: Flow[] = [];
  /** The first call in the handler that found the caller to be anonymous. */
  witness: Placed | undefined;
  /** What code has put on the request, by name. */
  readonly stored = new Map<string, Atoms>();
  constants = new Map<Declared, Atoms>();
  /** What each condition was when it last ran. */
  readonly truths = new Map<Flow, boolean | undefined>();
  /** The places where something may check the caller in a way that was not followed. */
  readonly doubts: (Site & { name: string })[] = [];
  /** What is being made is kept in a variable, through which other code may change it. */
  isShared = false;
  /** Some code has allowed for there being no user. */
  expectsNoUser = false;
  /** Some code has looked for credentials in a header. */
  readsHeader = false;
  /** A parameter says that the user is optional. */
  takesGuests = false;
  /** A guest's account is looked up for want of a user. */
  admitsGuest = false;
  /** Where a refusal was first made for want of a user, if it was not seen to be sent. */
  madeRefusal: Site | undefined;
  /** The request has been passed on to the next step. */
  hasPassed = false;
  /** Where a handler first gave the user to a library. */
  usesUser: Site | undefined;
  /** What the calls into libraries have depended on, since the innermost `try` began. */
  risked = 0;
  steps = 0;
  /** How many values that were set up it is worked out for. */
  #depth = 0;
  readonly #trail: Change[] = [];

  constructor(code: Code, rules: AccessRules, subject: Subject) {
    this.code = code;
    this.rules = rules;
    this.subject = subject;
  }

  /** Another run of the same code, from the start. */
  anew(changes: Partial<Subject> = {}): Run {
    return new Run(this.code, this.rules, { ...this.subject, ...changes });
  }

  get isSetUp(): boolean {
    return this.#depth > 0;
  }

  get isSpent(): boolean {
    return this.steps > MAX_STEPS;
  }

  /** The members of a type with a name, inherited ones included. */
  membersOf(type: Declared, name: string): Declared[] {
    const { route } = this.subject;
    if (type === route.facts.owner) route.members.add(name);
    return this.code.membersOf(type, name);
  }

  /** A value that is made of what tells this route from others. */
  ofRoute(value: () => Atoms): Atoms {
    return this.subject.isGeneral ? unknown(From.route) : value();
  }

  /** A value that was taken from the request in a way that is not followed. */
  ofRequest(value: Atoms): Atoms {
    return this.subject.assumesCredentials && (originOf(value) & ~From.check) === From.request ? ABSENT : value;
  }

  /** Sets a variable or a field, so that a branch can be undone. */
  write(variables: Map<string, Atoms>, name: string, value: Atoms): void {
    this.#trail.push([variables, name, variables.get(name)]);
    variables.set(name, value);
  }

  /** Sends an answer. A refusal that has been sent stands. */
  send({ status, refuses }: Answer, site: Site): void {
    if (this.path && !this.path.sent?.refuses)
      this.path = { ...this.path, sent: { kind: "answer", status, refuses, ...site } };
  }

  /** Ends the path with an exception. */
  raise(value: Atoms, site: Site): Atoms {
    if (this.path) this.throws.push({ value, path: this.path, site });
    this.path = undefined;
    return [];
  }

  /** The same, where a value's origin is the reason. */
  raiseFor(from: number, value: () => Atoms, site: Site): Atoms {
    return this.branch(
      constant(true, from),
      () => this.raise(value(), site),
      () => NONE,
    );
  }

  /** Ends the path: the request goes on to the next step. */
  pass(): Atoms {
    this.hasPassed = true;
    if (this.path) this.exits.push(this.path);
    // An answer that is sent without a `return` refuses the caller, and yet the handler runs.
    if (this.path?.sent) this.exits.push({ ...this.path, answer: this.path.sent });
    this.path = undefined;
    return [];
  }

  /** Goes on from several paths as one. One that has answered while others have not ends here. */
  merge(paths: readonly Path[], before: Path): Path | undefined {
    const [usualPaths, open] = [paths.filter(({ isUnusual }) => !isUnusual), (each: Path): boolean => !each.sent];
    const main = usualPaths.length > 0 ? usualPaths : paths;
    const first = main.find(open) ?? main.find(({ sent }) => sent?.refuses) ?? main[0];
    const going = main.filter((each) => each === first || (open(each) && first && open(first)));
    for (const each of paths) if (!going.includes(each) && each.sent) this.exits.push({ ...each, answer: each.sent });
    if (!first || going.length === 1)
      return first && (paths.length > 1 && open(first) ? { ...before, isUnusual: first.isUnusual } : first);
    return { ...before, isUnusual: first.isUnusual };
  }

  /** Runs each of some alternatives from the same state, and merges what they leave. */
  fork(alternatives: readonly [change: Partial<Path>, work: () => Atoms][]): Atoms {
    const before = this.path;
    if (!before) return [];
    const start = this.#trail.length;
    const results = alternatives.flatMap(([change, work]) => {
      this.path = { ...before, ...change, isUnusual: before.isUnusual || change.isUnusual === true };
      const value = work();
      const changes = this.#trail.splice(start);
      const written = changes.map(([variables, name]): Change => [variables, name, variables.get(name)]);
      for (const [variables, name, old] of changes.reverse()) old ? variables.set(name, old) : variables.delete(name);
      const { path } = this as { path: Path | undefined };
      const from = (change.cause ?? 0) | (path?.isUnusual && !before.isUnusual ? From.unusual : 0);
      return path ? [{ value, path, written, from }] : [];
    });
    this.path = this.merge(
      results.map(({ path }) => path),
      before,
    );
    const live = results.filter(({ path }) => this.path?.sent || !path.sent);
    const marked = (value: Atoms, from: number): Atoms => (live.length > 1 ? tainted(value, from) : value);
    const changed = Map.groupBy(
      live.flatMap(({ written }) => written),
      ([variables]) => variables,
    );
    for (const [variables, changes] of changed) {
      for (const name of new Set(changes.map(([, each]) => each))) {
        const options = live.map(({ written, from }) => {
          const own = written.find((each) => each[0] === variables && each[1] === name)?.[2];
          return own ? marked(own, from) : marked(variables.get(name) ?? unknown(0, name), from & From.unusual);
        });
        this.write(variables, name, joined(...options));
      }
    }
    return joined(...live.map(({ value, from }) => marked(value, from)));
  }

  /** Runs some work for each thing that a value may be, on a path that depends on what that does. */
  forkBy(value: Atoms, work: (atom: Atom) => Atoms): Atoms {
    const [only, other] = value;
    if (!only || !this.path) return [];
    if (!other) return work(only);
    const changeOf = (atom: Atom): Partial<Path> => ({
      ...(atom.from & From.anonymous ? { cause: From.anonymous, isGated: true } : { cause: originOf([atom]) }),
      isUnusual: (atom.from & From.unusual) !== 0,
    });
    return this.fork(value.map((atom) => [changeOf(atom), () => work(atom)]));
  }

  /** Runs the branches that a condition allows. `staysGated` says whether the branch that is not taken would have left. */
  branch(test: Atoms, yes: () => Atoms, no: () => Atoms, staysGated?: (taken: boolean) => boolean): Atoms {
    const before = this.path;
    if (!before) return [];
    const { sure, usually } = truthOf(test);
    if (originOf(test) & From.anonymous) this.expectsNoUser = true;
    const taking = (truth: boolean): Partial<Path> => {
      const fitting = test.filter((atom) => truthOfAtom(atom) !== !truth);
      const cause = originOf(usually === truth ? usual(fitting) : fitting);
      const isGated = usually === truth && (cause & From.anonymous) !== 0;
      const isUnusual = usually === !truth;
      return isGated ? { cause: From.anonymous, isGated, isUnusual } : { cause, isUnusual };
    };
    if (sure === undefined)
      return this.fork([
        [taking(true), yes],
        [taking(false), no],
      ]);
    if (!taking(sure).isGated) return sure ? yes() : no();
    this.path = { ...before, cause: From.anonymous, isGated: true };
    const value = sure ? yes() : no();
    const after = this.path as Path | undefined;
    if (after && !after.sent && !staysGated?.(sure))
      this.path = { ...after, cause: before.cause, isGated: before.isGated };
    return value.map((atom) =>
      atom.kind === "constant" || atom.kind === "answer" ? { ...atom, from: atom.from | From.anonymous } : atom,
    );
  }

  /**
   * Works out what was set up before the request, such as a module's constant, in a run of its own. A value that code
   * cannot change, and that no route bears on, serves all later runs too.
   */
  setUp(flow: Flow, isShared: boolean, work: (run: Run) => Atoms): Atoms {
    const { route, declared, constants } = this.subject;
    const known = constants.get(flow);
    if (known || this.#depth > MAX_SETUP_DEPTH) return known ?? unknown();
    // It may be defined by way of itself.
    constants.set(flow, unknown());
    const own = new Run(this.code, this.rules, { route, declared, constants, isGuard: true });
    const start = MAX_STEPS - SETUP_STEPS;
    Object.assign(own, { constants: this.constants, isShared: isShared || this.isShared, steps: start });
    own.#depth = this.#depth + 1;
    own.calls.push(flow);
    const { timesRead } = route;
    const value = own.aside(() => work(own));
    const result = own.isSpent ? unknown() : value;
    if (route.timesRead > timesRead || result.some(({ kind }) => kind === "object" || kind === "function"))
      constants.delete(flow);
    else constants.set(flow, result);
    this.steps += Math.min(own.steps - start, SETUP_CHARGE);
    return result;
  }

  /** Works out a value apart from the request, as a module's constant is. */
  aside(work: () => Atoms): Atoms {
    const { path, exits, returns, throws } = this;
    Object.assign(this, { path: { cause: 0, isGated: false, isUnusual: false }, exits: [], returns: [], throws: [] });
    const value = work();
    Object.assign(this, { path, exits, returns, throws });
    return value.length > 0 ? value : unknown();
  }
}
