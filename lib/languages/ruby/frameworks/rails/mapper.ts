// The language of config/routes.rb: a method for each of its words.

import type { Call, Machine, Value } from "../../../../analysis/index.ts";
import {
  callBack,
  callValue,
  chainable,
  concatenate,
  entriesOf,
  flatten,
  is,
  listOf,
  nameOf,
  noReturns,
  noteGap,
  optionalText,
  runBlock,
  tableOf,
  textOf,
} from "../../../../analysis/index.ts";
import { joinPath } from "../../../../base/files/paths.ts";
import type { Site } from "../../../../model/project-map.ts";
import { namesIn } from "../declarations.ts";
import type { ActionFinder } from "./controllers.ts";
import { addActions, addMatch, constraintGuards, resourceScope, within } from "./routes.ts";
import { isInResource, joinPaths, type Level, type Options, type RouteScope, scoped, textOption } from "./scope.ts";

/** One block of routes at work. */
export interface Mapper {
  machine: Machine;
  scope: RouteScope;
  /** The folder of the application or the engine. */
  home: string;
  isApi: boolean;
  concerns: Map<string, Value>;
  /** The options that `with_options` gives to every word. */
  shared: Options;
  /** The files that are being drawn. */
  drawing: Set<string>;
  find: ActionFinder;
  mount(application: Value, path: string, site: Site): void;
}

/** A call, with a hash at its end taken as keywords. */
interface Given extends Call {
  options: Options;
}

type Word = (mapper: Mapper, call: Given) => void;

/** Runs one of the words. */
export function say(mapper: Mapper, word: string, call: Call): void {
  const last = call.args.at(-1);
  const hash = is("table", last) ? entriesOf(mapper.machine, last).entries : undefined;
  const options = new Map([...mapper.shared, ...(hash ?? []), ...call.keywords]);
  if (options.has("**")) noteGap(mapper.machine, call.site, "some options here are known only at run time");
  options.delete("&");
  const { shared } = mapper;
  WORDS[word]?.(mapper, { ...call, args: hash ? call.args.slice(0, -1) : call.args, options });
  mapper.shared = shared;
}

function inScope(mapper: Mapper, scope: RouteScope, work: () => void): void {
  const outer = mapper.scope;
  mapper.scope = scope;
  work();
  mapper.scope = outer;
}

/** Runs a call's block in a scope. */
export function runIn(mapper: Mapper, scope: RouteScope, { keywords, site }: Call, ...args: Value[]): void {
  inScope(mapper, scope, () => callBack(mapper.machine, keywords.get("&"), site, ...args));
}

function withOptions(options: Options, more: Record<string, Value>): Options {
  return new Map([...options, ...Object.entries(more)]);
}

const match: Word = ({ scope, find }, { args, options, written = [], site }) => {
  if (options.has("%from")) {
    // In `get "a" => x`, a word with no `#` is a controller if it is a string, and else an action.
    const to = options.get("%to");
    const isWord = nameOf(to)?.includes("#") === false;
    const key = !isWord
      ? "to"
      : scope.inherited.has("controller") || options.has("controller")
        ? "action"
        : "controller";
    addMatch(
      scope,
      { target: options.get("%from"), isSymbol: false, options: withOptions(options, { [key]: to }), site },
      find,
    );
  }
  for (const [index, target] of args.entries()) {
    const isSymbol = typeof written[index] !== "string" && /^[\w-]+$/.test(nameOf(target) ?? "");
    addMatch(scope, { target, isSymbol, options, site }, find);
  }
};

function verb(via: string): Word {
  return (mapper, call) => match(mapper, { ...call, options: withOptions(call.options, { via }) });
}

const root: Word = ({ scope, find }, { args, options, site }) => {
  const all = new Map<string, Value>([["via", "get"], ["as", "root"], ["to", args[0]], ...options]);
  const home = scope.level === "resources" ? within(scope, "collection") : scope;
  addMatch(home, { target: "/", isSymbol: false, options: all, site }, find);
};

function useConcerns(mapper: Mapper, names: Value, options: Options, site: Site): void {
  for (const name of namesIn(names)) {
    const block = mapper.concerns.get(name);
    if (is("function", block) && block.code.body)
      callValue(mapper.machine, block, { args: [tableOf(options)], keywords: options, site });
    else noteGap(mapper.machine, site, `the routes of the concern ${name} are not listed`);
  }
}

function resources(isSingular: boolean): Word {
  return (mapper, call) => {
    const { args, options, site } = call;
    for (const name of args.flatMap(flatten)) {
      const scope = resourceScope(mapper.scope, textOf(name), isSingular, options);
      runIn(mapper, scope, call);
      inScope(mapper, scope, () => useConcerns(mapper, options.get("concerns"), new Map(), site));
      addActions(scope, options, mapper.isApi, site, mapper.find);
    }
  };
}

const namespace: Word = (mapper, call) => {
  const [name, { options }] = [call.args[0], call];
  const outer = isInResource(mapper.scope) ? within(mapper.scope, "nested") : mapper.scope;
  const path = options.has("path") ? options.get("path") : name;
  runIn(
    mapper,
    scoped(outer, new Map([["module", name], ["as", name], ["path", path], ["shallow_path", path], ...options])),
    call,
  );
};

const scope: Word = (mapper, call) => {
  const path = call.args.length > 0 && {
    path: concatenate(
      call.args.flatMap(flatten).map((each) => optionalText(each) ?? ""),
      "/",
    ),
  };
  runIn(mapper, scoped(mapper.scope, withOptions(call.options, path || {})), call);
};

/** A block with one option set. */
function setting(options: (call: Given) => Record<string, Value>): Word {
  return (mapper, call) => runIn(mapper, scoped(mapper.scope, withOptions(new Map(), options(call))), call);
}

function level(name: Level): Word {
  return (mapper, call) => runIn(mapper, within(mapper.scope, name), call);
}

/** A block whose routes are served only to some requests. A constraint that is code is their guard. */
function guarded(word?: string): Word {
  return (mapper, call) => {
    const own = word ? [{ name: word, ...call.site }] : constraintGuards(call.args[0], call.site);
    runIn(mapper, { ...mapper.scope, guards: [...mapper.scope.guards, ...own] }, call);
  };
}

const draw: Word = (mapper, { args, site }) => {
  const { machine, drawing } = mapper;
  const name = nameOf(args[0]) ?? "?";
  const file = joinPath(mapper.home, `config/routes/${name}.rb`);
  if (!machine.sources.byPath.has(file))
    return noteGap(machine, site, `config/routes/${name}.rb was not found: routes may be missing`);
  if (drawing.has(file)) return;
  drawing.add(file);
  const outer = machine.instances.get(site.file)?.scope;
  runBlock(
    machine,
    { file, names: new Map(), outer, unknownConditions: machine.unknownConditions },
    machine.programOf(file),
    noReturns(),
  );
  drawing.delete(file);
};

const mount: Word = (mapper, { args, options, site }) => {
  const path = textOption(options, "at") ?? textOption(options, "%to") ?? "";
  mapper.mount(args[0] ?? options.get("%from"), joinPaths(mapper.scope.path, path), site);
};

/** Code that is read from a file or built as a string is not followed. */
const evaluating: Word = (mapper, call) => {
  if (is("function", call.keywords.get("&"))) runIn(mapper, mapper.scope, call, ...call.args);
  else noteGap(mapper.machine, call.site, "routes from instance_eval are not listed");
};

const sharing: Word = (mapper, call) => {
  mapper.shared = call.options;
  runIn(
    mapper,
    mapper.scope,
    call,
    chainable((word, inner) => say(mapper, word, inner)),
  );
};

/** Each word of the language. */
export const WORDS: Readonly<Record<string, Word>> = {
  ...Object.fromEntries(["get", "post", "put", "patch", "delete", "options"].map((name) => [name, verb(name)])),
  ...Object.fromEntries((["member", "collection", "new", "nested"] as const).map((name) => [name, level(name)])),
  match,
  root,
  resources: resources(false),
  resource: resources(true),
  namespace,
  scope,
  controller: setting(({ args }) => ({ controller: args[0] })),
  shallow: setting(() => ({ shallow: true })),
  defaults: setting(() => ({})),
  constraints: guarded(),
  authenticate: guarded("authenticate"),
  authenticated: guarded("authenticated"),
  unauthenticated: guarded("unauthenticated"),
  devise_scope: setting(() => ({})),
  as: setting(() => ({})),
  concern: ({ concerns }, { args, keywords }) => void concerns.set(textOf(args[0]), keywords.get("&") ?? args[1]),
  concerns: (mapper, { args, options, site }) => useConcerns(mapper, listOf(args), options, site),
  with_options: sharing,
  instance_eval: evaluating,
  instance_exec: evaluating,
  draw,
  mount,
};
