// What a file defines and uses, in terms that fit every language. One resolver gives them their meaning across files.
//
// An extractor sees one file. It settles what only its language knows (scopes, locals, parameters, `this`, built-ins)
// and describes the rest as terms:
//
//   const user = await this.users.find(id);      the reference on the second line, within the file's symbol 0, is
//   user.rename("x");                            get(call(get(get(instance(symbol 0), "users"), "find")), "rename")

import type { Signal } from "./dispatch.ts";

/** Something that the source does not settle, such as an untyped parameter. A use of its member is `possible`. */
export const UNKNOWN = 0;

/** Something that is surely not the project's: a literal, a built-in. A use of its member is no use of any symbol. */
export const FOREIGN = 1;

/** What a `query` gives. */
export type Gives = "item" | "items" | "receiver" | "foreign";

/**
 * An expression or a type, reduced to what finds its definition. A local or a parameter never appears by name: the
 * extractor puts the term of its declared type or its initialiser in its place. Whatever only wraps a value is left
 * out: `await`, `Promise<T>`, `Task<T>`, `Optional[T]`, `T?`, `*T`, `&T`, `Box<T>`.
 */
export type Term =
  | typeof UNKNOWN
  | typeof FOREIGN
  /**
   * A name, looked up in: the enclosing types if `implicitThis`, the file's top-level definitions, its `imports`, the
   * enclosing definition's `namespace`, then `opens`. One that is not found is a `possible` use of any top-level namesake.
   */
  | string
  /** A definition of this file, by its index. */
  | ["symbol", index: number]
  /** The module, or the files of the package, that the language's `Resolver` finds for a specifier. */
  | ["import", specifier: string]
  /** A namespace by its whole dotted name, "" for the global one. Its members are its definitions and namespaces. */
  | ["namespace", name: string]
  /** A member of a module, a namespace, a type or a value. If that is a variable's, its name may hint at its class. */
  | ["get", of: Term, name: string, variable?: string]
  /** What a call returns; calling a class makes an instance. Give arguments only if some name a type, else none. */
  | ["call", callee: Term, args?: Term[], typeArguments?: Term[]]
  /**
   * A call of a method that libraries give to collections and models. Unless the receiver has a method of the project's
   * by that name, it gives one item of a list or one instance of a class, a list of those, the receiver itself, or
   * nothing of the project's.
   */
  | ["query", method: Term, gives: Gives]
  /** What a convention or a comment suggests. If the project has no such thing, it is `otherwise`, or else unknown. */
  | ["convention", suggested: Term, otherwise?: Term]
  /** The class of a value, which may be a subclass of its type. */
  | ["class", of: Term]
  /** A value of a type, or of a subtype: an annotation, a cast, or `this`. `List<User>` is a `list` instead. */
  | ["instance", type: Term, typeArguments?: Term[]]
  /** `super` within the class at this index: its bases' members, and never an override. */
  | ["super", index: number]
  /** A built-in collection of such values; for a dictionary, of its values. A query also has its model's static members. */
  | ["list", item: Term, isQuery?: true]
  /** One value of a `list`: an index, or a loop's variable. With a key, it may be that member of an `object`. */
  | ["item", list: Term, key?: string]
  /** Any of these: a union, a conditional, a variable that is assigned twice. */
  | ["either", options: Term[]]
  /** An object literal or an anonymous type, with whatever is spread into it. */
  | ["object", members: [name: string, value: Term][], spreads?: Term[]]
  /** A function that has no name, by what it returns and, where it is a type, by its parameters' values. */
  | ["function", returns: Term, parameters?: Term[]]
  /** A value of a type parameter of the enclosing definitions, or else of its bound. `this` names the receiver's type. */
  | ["generic", name: string, bound?: Term]
  /** In a function's `value`: the argument at this position of the call. */
  | ["argument", position: number]
  /** A parameter of a callback, by the callee that is given it, its position there, and the parameter's own position. Without that, it is a value of the argument's declared type. */
  | ["parameter", callee: Term, argument: number, position?: number];

/**
 * What a definition is. A struct or a record is a `class`, a trait or a protocol an `interface`, and a getter a `field`.
 * A `module` holds definitions and has no instances. An `extension` adds members or bases to its `owner`, as `impl` does.
 * A `component` is a whole file, whose top-level code runs whenever it is used.
 */
export type DefinitionKind =
  | "function"
  | "method"
  | "constructor"
  | "class"
  | "interface"
  | "enum"
  | "type"
  | "module"
  | "extension"
  | "constant"
  | "variable"
  | "field"
  | "component"
  | "heading";

/** One parameter of a function. */
export interface Parameter {
  name: string;
  optional?: true;
  /** It takes all the remaining arguments: the remaining keywords if it is keyword-only, or else the others. */
  variadic?: true;
  /** The one way in which it can be given, where the language has two. */
  only?: "position" | "keyword";
  /** A value of its type. A `function` here types the parameters of a callback. */
  value?: Term;
}

/** The arguments of a call. */
export interface Arguments {
  /** How many are given by position, not counting a spread. */
  count: number;
  keywords?: string[];
  /** Some are spread out of a collection, so there may be any number more. */
  spread?: true;
}

/** A symbol. Its id is the path, `#`, and the names of its parents (or its owner) and its own, joined by dots. */
export interface Definition {
  name: string;
  kind: DefinitionKind;
  /** The line of its name. */
  line: number;
  /** Its first line, where decorators or annotations put that before `line`. */
  startLine?: number;
  endLine: number;
  /** Its head as written, without a body or an initialiser. Pass it through `signatureOf`. */
  signature: string;
  /** The index of the definition that holds it, which comes earlier in the list. */
  parent?: number;
  /** Other files are meant to use it: exported, public, capitalised, or with no leading underscore. */
  exported?: true;
  static?: true;
  /** A `field` that runs code when it is read or written. */
  accessor?: true;
  /** A `field` that is read by calling it. */
  reader?: true;
  /** The language calls it without naming it, as it does an operator. */
  implicit?: true;
  /** The source does not spell it out: a framework or the language makes it from the definition on its line. */
  generated?: true;
  /** What it only stands for or passes its call on to. A use of it is a use of that too. */
  alias?: Term;
  /** A function whose calls may be dispatched to this one. */
  overrides?: Term;
  /** A member that is only declared, as in an interface, or a class that may leave such members to its subclasses. */
  abstract?: true;
  /** An abstract member that a class need not have. */
  optional?: true;
  /** A type that answers for members which it does not declare, as with `method_missing`. */
  open?: true;
  /**
   * On a top-level definition, the dotted scope that it shares with other files: a package, a namespace, or "" for the
   * global one. Types with the same whole name there are one type: partial classes, reopened classes.
   */
  namespace?: string;
  /** The type that it is a member of though it is declared outside it: a receiver, an `impl`, an extension method. */
  owner?: Term;
  /** What a function returns, what a variable or field holds, or a value of the type that an alias stands for. */
  value?: Term;
  /** An `instance` of each type that it extends, implements, embeds or mixes in, in the order of look-up. */
  bases?: Term[];
  /** What a type's instances hold in variables that are no symbols. They are looked up as its members are. */
  variables?: [name: string, value: Term][];
  typeParameters?: string[];
  /** What a call must give, without a receiver or a block. A class has them if its own head declares a constructor. */
  parameters?: Parameter[];
  /** Callers may see other parameters than these, because of a decorator or a declared type. */
  uncertainParameters?: true;
  /** A method that can be called through its type too, with the receiver as one more argument. */
  takesReceiver?: true;
}

/** How a symbol is used. A `call` is also `new`, JSX, a decorator or a tagged template. */
export type Use = (typeof USES)[number];

/** In the order in which answers list them. The index stores a use by its position here. */
export const USES = ["call", "reference", "type"] as const;

/**
 * One use of a name. `a.b.c()` is three: references to `a` and `a.b`, and a call of `a.b.c`. Leave out imports, uses of
 * locals, and members of what is `FOREIGN`. Keep members of what is `UNKNOWN`.
 */
export interface Reference {
  /** What is used, not its result: a name, a `symbol`, a `get`, an `import` of a callable module, or a called `super`. */
  term: Term;
  use: Use;
  /** The line of the name. */
  line: number;
  /** The index of the innermost definition around it, decorators included. Module-level code has none. */
  in?: number;
  /** It stands before a dot, so only the member that follows is used. */
  qualifier?: true;
  /** It names a field, in a language where a method may have that name too. */
  field?: true;
  /** The member is used only if the receiver has it, as with an operator. A namesake elsewhere is never meant. */
  implicit?: true;
  /** Absent where a call does not spell them out, as with JSX or a method that is named by a string. */
  arguments?: Arguments;
}

/** A name that stands for something else: `import { a as b } from "m"` is `b` for `get(import "m", "a")`. */
export interface Binding {
  name: string;
  line: number;
  term: Term;
}

/** A string that may be the URL of one of the project's routes. Make it with `requestOf`. */
export interface UrlLiteral {
  /** The path, with `COMPUTED_PART` for each part that is computed. */
  url: string;
  line: number;
  /** Set where code asks for a route's URL by the route's name, or its handler's. `url` is then empty. */
  name?: string;
  /** It may be no route's name. In a test, if no route has it, those that have its words are taken. */
  byWords?: true;
  /** The HTTP method in capitals, where the call around it says. */
  method?: string;
}

/** The namespace of the models of a schema that is written in a language of its own. */
export const MODELS = "(models)";

/** Stands for an interpolated part of a URL. */
export const COMPUTED_PART = "\u0001";

/** A file's symbols. They depend only on its path and its text, and hold no literal that could be a secret. */
export interface FileSymbols {
  /** In source order. Overloads are one each, and share an id. */
  definitions: Definition[];
  references: Reference[];
  imports?: Binding[];
  /** If present, the only names that importers see. Otherwise they see every top-level definition and import. */
  exports?: Binding[];
  /** The modules, namespaces and types whose members this file can name bare: wildcard imports, `using`. */
  opens?: Term[];
  /** The modules whose names this file passes on to its importers: `export *`. */
  reexports?: Term[];
  /** A bare name may be a member of an enclosing type. */
  implicitThis?: true;
  /** A method has no type parameters of its own, so that of a library's plain type returns nothing of the project's. */
  plainMethods?: true;
  /** A library's object may hold the project's values in any field, as a request holds its user. */
  openFields?: true;
  /** Code shows whether it reads a field or calls a method, so neither is taken for the other. */
  separateFields?: true;
  /** A class implements only the interfaces that it names. */
  nominal?: true;
  /** Types are seldom declared, so an override may return anything, and a variable's name is evidence of its class. */
  untyped?: true;
  /** A class's own methods and its instances' are looked up apart, and a subclass can override either. */
  separateStatics?: true;
  /** The last words in the names of the classes that can add methods to a query. */
  queryClasses?: string[];
  /** Methods of one name are told apart by their parameters, so a method does not hide its bases' namesakes. */
  overloads?: true;
  /** Keywords are one more positional argument to a function that has no keyword parameter. */
  keywordsAsHash?: true;
  /** The wrong numbers of arguments that the language lets pass. */
  tolerates?: ("missing" | "extra")[];
  /** The lines of functions that have no name, such as a route's inline handler, and of calls that may add a route. */
  callbacks?: [line: number, endLine: number][];
  urls?: UrlLiteral[];
  /** Extractors leave these to the rows of their language's dispatch. */
  signals?: Signal[];
  /** Why some or all of the file could not be read. */
  gap?: string;
}
