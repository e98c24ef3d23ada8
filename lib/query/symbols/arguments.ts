// Whether a call's arguments fit the parameters of what it calls.
import type { Arguments, Parameter, Reference } from "../../model/symbols.ts";
import { usedName } from "../index/rows.ts";
import { constructorsOf, ownersOf, partsOf, supertypesOf } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import { type Declared, type FileTable, isCode, isType } from "./table.ts";
import { is } from "./values.ts";

/** Why a call does not fit. */
export interface Misfit {
  kind: "missing" | "extra" | "unknown-keyword";
  /** The parameters that are not given, or the keywords that no parameter has. */
  names: string[];
  /** The language runs such a call all the same. */
  tolerated?: true;
}

/** A reference in its place. */
interface Call {
  file: FileTable;
  reference: Reference;
}

/** Why some arguments do not fit some parameters, if they do not. */
function misfitOf(parameters: readonly Parameter[], given: Arguments, keywordsAsHash = false): Misfit | undefined {
  const { count, keywords = [], spread } = given;
  if (keywordsAsHash && keywords.length > 0 && !parameters.some(({ only }) => only === "keyword"))
    return misfitOf(parameters, { count: count + 1, ...(spread && { spread }) });
  const fixed = parameters.filter(({ variadic }) => !variadic);
  const takesAny = (keyword: boolean): boolean =>
    parameters.some(({ variadic, only }) => variadic && only !== (keyword ? "position" : "keyword"));
  const isNamed = ({ name, only }: Parameter): boolean => only !== "position" && keywords.includes(name);
  const unknown = keywords.filter((keyword) => !fixed.some((each) => each.name === keyword && isNamed(each)));
  if (unknown.length > 0 && !takesAny(true)) return { kind: "unknown-keyword", names: unknown };
  const rest = fixed.filter((each) => !isNamed(each));
  const positional = rest.filter(({ only }) => only !== "keyword");
  if (count > positional.length && !takesAny(false)) return { kind: "extra", names: [] };
  const missing = [
    ...positional.filter(({ optional }) => !optional).slice(count),
    ...rest.filter(({ only, optional }) => only === "keyword" && !optional),
  ];
  return missing.length > 0 && !spread ? { kind: "missing", names: missing.map(({ name }) => name) } : undefined;
}

/** How many of a call's arguments are the receiver. It may be either where the source does not say what is before the dot. */
function receiverCounts(resolver: Resolver, { file, reference }: Call, { definition }: Declared): number[] {
  const { term } = reference;
  if (!definition.takesReceiver || usedName(reference, file.head.definitions) !== definition.name) return [0];
  if (typeof term !== "object" || term[0] !== "get") return [1];
  const held = resolver.contents(term[1], { file, at: file.symbols[reference.in ?? -1] });
  return held.map((value) => Number(is("symbol", value) && isType(value.symbol)));
}

/** Why a call does not fit one definition. It fits whatever has no known parameters. */
export function misfitWith(resolver: Resolver, call: Call, callee: Declared): Misfit | undefined {
  const { parameters, uncertainParameters } = callee.definition;
  const given = call.reference.arguments;
  if (!given || !parameters || uncertainParameters) return undefined;
  const { keywordsAsHash, tolerates } = call.file.head;
  const misfits = receiverCounts(resolver, call, callee).map((receivers) =>
    misfitOf(parameters, { ...given, count: Math.max(0, given.count - receivers) }, keywordsAsHash),
  );
  const [misfit] = misfits.includes(undefined) ? [] : misfits;
  return misfit && tolerates?.some((kind) => kind === misfit.kind) ? { ...misfit, tolerated: true } : misfit;
}

/** The definitions among which a call of a symbol chooses: its overloads, inherited ones too, or a class's constructors. */
export function overloadsOf(resolver: Resolver, symbol: Declared): Declared[] {
  const { name, kind } = symbol.definition;
  if (isType(symbol) || kind === "constructor") {
    return (isType(symbol) ? [symbol] : ownersOf(resolver, symbol)).flatMap((type) => [
      ...partsOf(resolver, type).filter(({ definition }) => definition.parameters),
      ...constructorsOf(resolver, type),
    ]);
  }
  const own = symbol.file.named.get(name)?.filter((each) => each.id === symbol.id && isCode(each)) ?? [];
  const types = symbol.file.head.overloads && symbol.parent ? [...supertypesOf(resolver, symbol.parent)] : [];
  const inherited = types.flatMap((type) => type.file.named.get(name)?.filter(({ parent }) => parent === type) ?? []);
  return [...new Set([symbol, ...own, ...inherited.filter(isCode)])];
}

/** Why a call fits none of a symbol's overloads, if it fits none. */
export function misfitOfCall(resolver: Resolver, call: Call, symbol: Declared): Misfit | undefined {
  const misfits = overloadsOf(resolver, symbol).map((each) => misfitWith(resolver, call, each));
  return misfits.includes(undefined) ? undefined : misfits[0];
}

/** Whether a member may be what is called on an object with some arguments, if those are known. */
export function canTake(resolver: Resolver, member: Declared, given: Arguments | undefined): boolean {
  if (!given || !isCode(member)) return true;
  return overloadsOf(resolver, member).some(
    ({ definition: { parameters } }) => !parameters || !misfitOf(parameters, given),
  );
}
