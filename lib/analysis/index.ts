// All that a language may use of the evaluator and of the code that frameworks share. The rest is private to this room.

export { handled } from "../model/project-map.ts";
export { rebind } from "./evaluate/assign.ts";
export { callValue, callWith, holdsFunction } from "./evaluate/call.ts";
export {
  externalBases,
  functionOf,
  inherited,
  initialValue,
  instantiate,
  lineageOf,
  membersOf,
} from "./evaluate/classes.ts";
export {
  ANONYMOUS,
  appliedAt,
  behind,
  classRef,
  codeRef,
  codeRefs,
  type Given,
  givenTo,
  handledBy,
  itemsGiven,
  memberRef,
  optionGiven,
  stepsGiven,
} from "./evaluate/code-refs.ts";
export {
  assignedConditionally,
  type DefaultBranch,
  defaultBranchSince,
  optionalText,
  usualTruth,
} from "./evaluate/defaults.ts";
export { diskPath, joinedPath, namesIn, projectPathOf, workingFolder } from "./evaluate/disk.ts";
export { dispatchPending, isUncalled, methodOfUnknown } from "./evaluate/dispatch.ts";
export { evaluate, evaluateArguments, withinBounds } from "./evaluate/expression.ts";
export { injector } from "./evaluate/injection.ts";
export {
  commonJsExports,
  defaultOf,
  exportNamed,
  importedName,
  importModule,
  requireModule,
  runModule,
} from "./evaluate/load.ts";
export {
  bounded,
  conditionally,
  createMachine,
  type Instance,
  type Machine,
  noteGap,
  type Speculation,
} from "./evaluate/machine.ts";
export { entriesOf, itemsOf, loopItems, memberOf } from "./evaluate/member.ts";
export { namespaceSemantics, topLevel } from "./evaluate/namespace-semantics.ts";
export { type BuiltIn, builtIns, chainable, methodOfFirst, range } from "./evaluate/natives.ts";
export { contains, negate, operate, withDefault } from "./evaluate/operators.ts";
export {
  type Dialect,
  joinLoosely,
  pathsOf,
  type Role,
  type RouteCode,
  Router,
  type RouterGraph,
  routerOf,
  type Statement,
} from "./evaluate/routers/graph.ts";
export { handleOf, type Methods } from "./evaluate/routers/handle.ts";
export { innerScope, type Scope, scopeOf, valueIn } from "./evaluate/scope.ts";
export { unlessSecret } from "./evaluate/secrets.ts";
export type { Semantics } from "./evaluate/semantics.ts";
export { chainOf, injectedToken, spellingOf } from "./evaluate/spelling.ts";
export { noReturns, runBlock } from "./evaluate/statement.ts";
export { patternOf } from "./evaluate/string-methods.ts";
export { makeMap } from "./evaluate/table-methods.ts";
export {
  assumed,
  concatenate,
  HOLE,
  isSettled,
  markOverridable,
  nameOf,
  notesOf,
  plain,
  REPLACEABLE,
  replaceable,
  textOf,
  truthOf,
} from "./evaluate/text.ts";
export { displayUrl, gapsOfPiece, tidyPath } from "./evaluate/url.ts";
export {
  argumentOf,
  type Call,
  type ClassValue,
  type Closure,
  callsOf,
  type External,
  either,
  externalMember,
  flatten,
  is,
  type List,
  LOST,
  listOf,
  MAX_ITEMS,
  type ModuleValue,
  type Native,
  named,
  namespaceOf,
  nativeFunction,
  optionOf,
  optionsOf,
  type Table,
  tableOf,
  UNKNOWN,
  type Value,
} from "./evaluate/values.ts";
export {
  type Annotation,
  annotationNamed,
  annotationsOf,
  decoratorsOf,
  hasModifier,
  isFrom,
  type Member,
  mainArgument,
  readAnnotation,
  type WrittenAnnotation,
} from "./frameworks/annotations.ts";
export { type Command, commandEntries, newCommand } from "./frameworks/commands.ts";
export {
  type Action,
  type Controller,
  type ControllerRules,
  type Mapping,
  readControllers,
} from "./frameworks/controllers.ts";
export { classNameOf, fieldsOf, heldType, modelOf, modelsByClass, relationField } from "./frameworks/entities.ts";
export type { Framework, Reader } from "./frameworks/framework.ts";
export {
  callBack,
  calledIfFunction,
  classesIn,
  collector,
  constantNames,
  declaredName,
  eachClass,
  fromClasses,
  isAbstract,
  reportOverrides,
  siteOf,
} from "./frameworks/readers.ts";
export { joinPaths, noteUnknownMount, serve, settleRouters } from "./frameworks/routers.ts";
export { unreadDependencies, unreadImports, unreadModules, unreadPatterns } from "./frameworks/unread.ts";
