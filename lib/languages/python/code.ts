// What Python's reduced programs hold beyond those of every language. Its own rules and its frameworks read it.
import type { Expr, FunctionCode } from "../../model/program.ts";

/** An expression and its line. */
export type Placed = [line: number, value: Expr];

/** A function or a method. */
export interface PythonFunction extends FunctionCode {
  /** Outermost first. */
  decorators?: Placed[];
  /** The annotations and defaults of its parameters that could ask for a dependency. */
  markers?: Placed[];
  /** All that it does is answer 405, Method Not Allowed. */
  refuses?: true;
  /** The methods that it lists as allowed when it answers 405. */
  allows?: string[];
}

/** Called with a function or a class, this shows it to its decorators, and a class's methods to theirs. */
export const DECORATE = "%decorate";

/** `a + b`, where both may be lists. */
export const ADD = "%add";

/** `a += b`, which changes a list in place. */
export const EXTEND = "%extend";

/** `a | b` or `a & b`: dictionaries that are merged, or classes that are combined, as permissions are. */
export const COMBINE = "%combine";

/** The list of what a generator yields, which is taken for its result. */
export const YIELDED = "%yielded";
