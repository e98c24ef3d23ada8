// The decorators, annotations or attributes of classes and members, with their arguments worked out.

import { once, weaklyMemoized } from "../../base/memoized.ts";
import type { Expr, MemberCode } from "../../model/program.ts";
import type { Site } from "../../model/project-map.ts";
import { callValue, callWith } from "../evaluate/call.ts";
import { functionOf, lineageOf } from "../evaluate/classes.ts";
import { evaluate, evaluateArguments } from "../evaluate/expression.ts";
import type { Machine } from "../evaluate/machine.ts";
import type { Scope } from "../evaluate/scope.ts";
import { chainOf } from "../evaluate/spelling.ts";
import { type Call, type ClassValue, is, type Native, UNKNOWN, type Value } from "../evaluate/values.ts";

/** An annotation and its arguments. One that is written without brackets has no `written`. */
export interface Annotation extends Call {
  /** Its simple name. */
  name: string;
  /** If it is from a package: the import's specifier, which is its whole name where names are found by namespace. */
  from?: string;
  /** Its class, if the project declares it. */
  declared?: ClassValue;
}

/** An annotation as it is written, with what its name stands for. */
export interface WrittenAnnotation extends Annotation {
  type: Value;
}

/** A member, with the class that declares it. */
export type Member = [owner: ClassValue, member: MemberCode];

const MAX_NESTING = 6;

/**
 * Reads a decorator as it is written, without applying it. Its arguments are worked out when they are first asked for,
 * since most are never needed. `line` is its place if it is no call.
 */
export function readAnnotation(machine: Machine, scope: Scope, expr: Expr, line: number): WrittenAnnotation {
  const [, callee, written, at] = Array.isArray(expr) && expr[0] === "call" ? expr : [undefined, expr, undefined, line];
  const type = evaluate(machine, scope, callee);
  const given = once(() => evaluateArguments(machine, scope, written ?? []));
  const isImported = is("external", type) && !type.call;
  return {
    type,
    // It may be imported under another name.
    name: is("class", type) ? type.code.name : isImported ? type.name : (chainOf(callee).at(-1) ?? ""),
    ...(isImported && type.package !== type.name && { from: type.package }),
    ...(is("class", type) && { declared: type }),
    ...(written && { written }),
    callee,
    site: { file: scope.file, line: at },
    get args() {
      return given().args;
    },
    get keywords() {
      return given().keywords;
    },
  };
}

/** The annotations on the class of an annotation. One that has no argument of its own takes those that were given. */
function impliedBy(machine: Machine, given: Annotation, depth: number): Annotation[] {
  const implied =
    given.declared && depth < MAX_NESTING ? evaluateAnnotations(machine, given.declared, undefined, depth + 1) : [];
  return implied.map((each) => ({
    ...each,
    args: each.args.length > 0 ? each.args : given.args,
    keywords: new Map([...given.keywords, ...each.keywords]),
    site: given.site,
  }));
}

const evaluated = weaklyMemoized((_: ClassValue) => new Map<MemberCode | undefined, Annotation[]>());

/** The annotations on a class or a member. Each of the project's own is followed by those on its declaration. */
export function annotationsOf(machine: Machine, owner: ClassValue, member?: MemberCode): Annotation[] {
  const annotations = evaluated(owner).get(member) ?? evaluateAnnotations(machine, owner, member);
  evaluated(owner).set(member, annotations);
  return [...annotations];
}

/** What a decorator comes to. One of the project's is called, to see which it applies: `(target) => Controller(path)(target)`. */
function appliedBy(machine: Machine, decorator: Value, site: Site, depth = 0): Annotation[] {
  // One that is not called, as in `@Column`, has no arguments.
  if (is("external", decorator))
    return [{ ...(decorator.call ?? callWith({ site })), name: decorator.name, from: decorator.package }];
  // A native one is several that were combined.
  const inner = is("either", decorator) ? decorator.options : (is("native", decorator) && decorator.items?.()) || [];
  const target: Native = { kind: "native", shownTo: (callee) => void inner.push(callee) };
  if (is("function", decorator)) callValue(machine, decorator, callWith({ site }, target, UNKNOWN, UNKNOWN));
  return depth > MAX_NESTING ? [] : inner.flatMap((each) => appliedBy(machine, each, site, depth + 1));
}

function evaluateAnnotations(machine: Machine, owner: ClassValue, member?: MemberCode, depth = 0): Annotation[] {
  const { scope } = owner;
  const { decorators = [], line } = member ?? owner.code;
  if (machine.semanticsOf(scope.file).callsDecorators)
    return decorators.flatMap((each) => appliedBy(machine, evaluate(machine, scope, each), { file: scope.file, line }));
  return decorators.flatMap((written) => {
    const annotation = readAnnotation(machine, scope, written, line);
    if (annotation.declared) return [annotation, ...impliedBy(machine, annotation, depth)];
    return is("external", annotation.type) ? [annotation] : [];
  });
}

/** Those of the annotations that come from one package. */
export function decoratorsOf(machine: Machine, from: string, owner: ClassValue, member?: MemberCode): Annotation[] {
  return annotationsOf(machine, owner, member).filter((each) => each.from === from);
}

/** The annotations of a class and of all that it inherits from, nearest first. */
export function inheritedAnnotations(machine: Machine, declared: ClassValue): Annotation[] {
  return lineageOf(declared).flatMap((owner) => annotationsOf(machine, owner));
}

/** Whether an annotation may be from these packages. A wildcard import leaves its whole name unknown. */
export function isFrom(packages: RegExp, { from, declared }: Annotation): boolean {
  return !declared && (from === undefined || packages.test(from));
}

/** The first of some annotations that has such a name, and may be from these packages. */
export function annotationNamed(
  annotations: readonly Annotation[],
  names: RegExp,
  packages: RegExp,
): Annotation | undefined {
  return annotations.find((each) => names.test(each.name) && isFrom(packages, each));
}

/** An annotation's main argument: the one without a name, or the first that has one of these. */
export function mainArgument(annotation: Call | undefined, ...names: string[]): Value {
  return annotation?.args[0] ?? names.map((name) => annotation?.keywords.get(name)).find((each) => each !== undefined);
}

/** Whether a class or a member has one of these modifiers. */
export function hasModifier({ modifiers = [] }: { modifiers?: string[] }, ...wanted: string[]): boolean {
  return modifiers.some((modifier) => wanted.includes(modifier));
}

/** The methods of a class, inherited ones included. Each is followed by those that it overrides, nearest first. */
export function methodsOf(declared: ClassValue): [Member, ...Member[]][] {
  const chains: [Member, ...Member[]][] = [];
  const typesOf = (member: MemberCode): (string | null)[] => functionOf(member)?.types ?? [];
  for (const owner of lineageOf(declared)) {
    for (const member of owner.code.members.filter(({ kind }) => kind === "method")) {
      const types = typesOf(member);
      const overriding = chains.filter(
        (chain) =>
          chain[0][1].name === member.name &&
          typesOf(chain[0][1]).length === types.length &&
          chain.every(([holder]) => holder !== owner),
      );
      // With generics, an override spells its types differently.
      const chain =
        overriding.find(([[, first]]) => String(typesOf(first)) === String(types)) ??
        (hasModifier(member, "final") ? undefined : overriding[0]);
      if (chain) chain.push([owner, member]);
      else chains.push([[owner, member]]);
    }
  }
  return chains;
}
