// The keys of options objects: those that parameters require, and those that calls give. `check` reads them on demand.

/** A name where it is written. */
export interface Mention {
  name: string;
  line: number;
}

/** What a named type, or a function's parameter at a `position`, requires: its own keys, and those of some types. */
export interface Requirement {
  /** The line of the type's name, or that on which the function starts. */
  line: number;
  position?: number;
  keys: string[];
  types: Mention[];
}

/** The keys of an object that a call of a name spells out whole. A component's props are its first argument. */
export interface GivenKeys extends Mention {
  position: number;
  keys: string[];
}

/** Reads one file's text. */
export type OptionsReader = (text: string, path: string) => { required: Requirement[]; given: GivenKeys[] };
