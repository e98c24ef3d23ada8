// What a language tells the rest of freshmap. A descriptor is light: whatever is heavy is behind a `load`.

import type { AccessRules } from "../model/access.ts";
import type { BuildTool } from "../model/build-tools.ts";
import type { Dispatch } from "../model/dispatch.ts";
import type { Facts } from "../model/facts.ts";
import type { LanguageTraits, Role } from "../model/languages.ts";
import type { Served } from "../model/links.ts";
import type { KnownFrameworks, ModuleResolver, Packages } from "../model/modules.ts";
import type { OptionsReader } from "../model/options.ts";
import type { Program } from "../model/program.ts";
import type { Findings } from "../model/project-map.ts";
import type { Testing } from "../model/runners.ts";
import type { Sources } from "../model/sources.ts";
import type { FileSymbols } from "../model/symbols.ts";
import type { Orm } from "../model/tables.ts";
import type { Tokenizer } from "../model/tokens.ts";
import type { Semantics } from "./evaluate/semantics.ts";
import type { Framework } from "./frameworks/framework.ts";
import type { ExportReader } from "./resolve/exports.ts";
import type { Spelling } from "./spelling.ts";
import type { TestRules } from "./test-files.ts";

/** Works out the facts of one file's text. Where it awaits, the other files of a parser's batch catch up with it. */
export type Extractor = (text: string, path: string, frameworks: KnownFrameworks) => Facts | Promise<Facts>;

/** Lowers one file's text, with every function's body. */
export type ProgramExtractor = (text: string, path: string, frameworks: KnownFrameworks) => Program | Promise<Program>;

/** Works out the symbols of one source file's text, whose lines end in "\n". */
export type SymbolExtractor = (text: string, path: string) => FileSymbols | Promise<FileSymbols>;

/** Makes the resolver for a project. */
export type ResolverFactory = (sources: Sources, packages: Packages, frameworks: KnownFrameworks) => ModuleResolver;

/** Adds the rows of a file that a framework serves by its name. */
export type ServedReader = (reader: ExportReader, served: Served, found: Findings) => void;

/** A kind of file that has facts. */
export interface FileKind {
  role: Role;
  /** Extensions with their dot, or whole names. */
  names: readonly string[];
  /** Narrows `names` by the whole path. */
  matches?(path: string): boolean;
  /** Whether this one is worth parsing. `bytes` is given once the file has been read. */
  hasFacts?(path: string, bytes?: Buffer): boolean;
  /** The label of the encoding that a file's first lines declare, where the language lets them. */
  encodingOf?(head: string): string | undefined;
  load(): Promise<Extractor>;
  /** Set it only if every name that the file defines, imports or uses shows in its text or its path. */
  spelling?: Spelling;
  /** Only the files that the evaluator asks for are lowered. */
  loadProgram?(): Promise<ProgramExtractor>;
  /** Replaces the language's, for this kind of file. */
  loadSymbols?(): Promise<SymbolExtractor>;
}

/** A language. */
export interface Language extends LanguageTraits {
  /** The packages that say the most about how a project is built: frameworks first, test tools last. */
  libraries?: string;
  files: readonly FileKind[];
  buildTools?: readonly BuildTool[];
  /** The programs that run a script, as its `#!` line names them, by the extension that such a file would have. */
  interpreters?: Readonly<Record<string, RegExp>>;
  /** The paths of the copies of dependencies that its tools put in a project. They are listed and searched, never parsed. */
  vendored?: RegExp;
  /** The languages that are not read, by their names, whose code can use this one's symbols. */
  calledFrom?: readonly string[];
  /** Without them, the usual ones apply. */
  tests?: TestRules;
  /** Whether a file only draws a user interface, and so sets up no server. */
  isView?(path: string): boolean;
  /** A package's usual name, where an import can spell it in several ways. */
  packageName?(specifier: string): string;
  /** Whether a file can declare models through a helper, and import no framework itself. */
  modelsThroughHelpers?: true;
  /** Whether a compiler holds a file's uses of members to the types that are declared. */
  isTyped?(path: string): boolean;
  /** Matches the members that every object has, or that the compiler can make. */
  builtInMembers?: RegExp;
  /** The names of its functions, methods and classes mean the same in any case. */
  ignoresCase?: true;
  /** Matches names that its library or a common framework gives, and that projects are known to define for themselves too. */
  libraryNames?: RegExp;
  /** Matches code that makes names which no definition spells, as it is built or run. */
  makesNames?: RegExp;
  /** Without it, a source file's tokens are its words. */
  loadTokens?(): Promise<Tokenizer>;
  /** Where the keys of an object that a call is given can be required. */
  loadOptions?(): Promise<OptionsReader>;
  loadResolver?(): Promise<ResolverFactory>;
  /** Only the index loads it, in the parser processes, for the files whose role is `source` or `document`. */
  loadSymbols?(): Promise<SymbolExtractor>;
  loadFrameworks?(): Promise<readonly Framework[]>;
  loadServed?(): Promise<ServedReader>;
  loadSemantics?(): Promise<Semantics>;
  loadOrms?(): Promise<readonly Orm[]>;
  loadAccess?(): Promise<AccessRules>;
  loadTesting?(): Promise<Testing>;
  loadDispatch?(): Promise<Dispatch>;
  /** The templates whose names are uses of its symbols. They have no facts. */
  templates?: { files: RegExp; loadSymbols(): Promise<SymbolExtractor> };
}

/** A language as the linker sees it. */
export type LinkedLanguage = Omit<Language, "files">;
