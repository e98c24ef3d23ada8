// Finds the code of a route's handler and guards.

import { callsOn, chainedAfter } from "../../analysis/frameworks/guards.ts";
import type { FoundCall, Placed } from "../../model/access.ts";
import { allOf, type Flow, type FlowFunction, nameOf, textOf } from "../../model/flow.ts";
import type { CodeRef } from "../../model/project-map.ts";
import { anchorAt, anchorOf } from "../symbols/handlers.ts";
import { ownersOf } from "../symbols/members.ts";
import { type Declared, isType, symbolAt } from "../symbols/table.ts";
import type { Served } from "./access.ts";
import type { Code } from "./code.ts";

const CONNECTS = ["connect", "on_connect"];

/** What is to be run. */
export interface Step {
  /** Its code, as the map and the index know it. */
  symbol?: Declared | undefined;
  code?: Placed<FlowFunction> | undefined;
  /** The class whose instance serves the request. */
  owner?: Declared | undefined;
  /** The call that makes a handler which only passes the request to a function that it was made with. */
  maker?: Placed | undefined;
}

/** Of the functions on a reference's line, the one that it means. A handler is within its route's `declaration`. */
function functionAt(code: Code, { file, line, name }: CodeRef, declaration?: Flow): FlowFunction | undefined {
  const onLine = code
    .fileAt(file)
    .declaredAt(line)
    .flatMap(({ flow }) =>
      flow.kind === "function" ? { flow: flow as Flow, around: code.around({ file, flow }) } : [],
    );
  const outermost = onLine.filter(({ around }) => !onLine.some(({ flow }) => around.includes(flow)));
  const isNamed = (each: Flow): boolean =>
    (each.kind === "function"
      ? each.name
      : each.kind === "set"
        ? nameOf(each.target)
        : each.kind === "pair" && textOf(each.key)) === name.split(".").at(-1);
  const declared = onLine.filter(({ around }) => declaration && around.includes(declaration));
  const own = declared.findLast(({ around }) => !declared.some(({ flow }) => around.includes(flow)));
  const named = onLine.find(({ flow, around }) => [flow, ...around.slice(0, 2)].some(isNamed));
  const used = onLine.find(({ around }) => /^use$|hook|^(?:on|before)|^wrap|layer|decorate/i.test(nameOf(around[0])));
  let { flow } = own ?? named ?? used ?? outermost[0] ?? {};
  // A factory stands for the function that it makes.
  while (flow?.kind === "function" && flow.body?.kind === "return" && flow.body.value.kind === "function")
    flow = flow.body.value;
  return flow?.kind === "function" ? flow : undefined;
}

/** The code that a reference of the map stands for. */
export function stepOf(code: Code, ref: CodeRef, declaration?: Flow): Step {
  const { symbols, ranges } = anchorOf(code.uses, ref);
  const [symbol] = symbols;
  const kind = symbol && code.codeOf(symbol)?.kind;
  const isWhole = (kind === "function" || kind === "class") && ranges.length === 0;
  const flow = ref.defined && !isWhole ? functionAt(code, ref, declaration) : undefined;
  return { symbol, code: flow && { file: ref.file, flow } };
}

/** Whether a function hands its own parameters to a parameter of a function around it, as an adapter's result does. */
function isAdapter(code: Code, handler: Placed<FlowFunction>): boolean {
  const namesOf = (flow: Flow): string[] =>
    flow.kind === "function" ? flow.parameters.map(({ target }) => nameOf(target)) : [];
  const [own, outer] = [namesOf(handler.flow), code.around(handler).flatMap(namesOf)];
  return (outer.length > 0 ? allOf("call", handler.flow) : []).some(
    ({ callee, args }) =>
      callee.kind === "name" &&
      outer.includes(callee.name) &&
      !own.includes(callee.name) &&
      args.some((each) => each.kind === "name" && own.includes(each.name)),
  );
}

/** The last call among the arguments that declare a route. */
function makerIn(declaration: FoundCall): Placed | undefined {
  // An adapter that is given the path too may have been taken for the declaration.
  if (declaration.flow.callee.kind === "name" && declaration.around.at(-1)?.kind === "call") return declaration;
  const given = [declaration.flow, ...chainedAfter(declaration)].flatMap(({ args }) => args);
  const flow = given.findLast(({ kind }) => kind === "call");
  return flow && { file: declaration.file, flow };
}

/** The code of a route's handler, and the class whose instance runs it. */
export function handlerOf(
  code: Code,
  { handled_by, method, file, line }: Served,
  declaration: FoundCall | undefined,
): Step {
  const [declared] = handled_by
    ? []
    : anchorAt(code.uses, file, line).symbols.filter(({ definition }) => line !== undefined || definition.exported);
  const step: Step = handled_by ? stepOf(code, handled_by, declaration?.flow) : { symbol: declared };
  const table = handled_by && code.uses.resolver.file(handled_by.file);
  // A controller may inherit its action, or have none but a template.
  const className = handled_by?.name.split(/\.|::/).at(-2) ?? "";
  const around =
    table &&
    [symbolAt(table, handled_by.line)].find((each) => each && isType(each) && each.definition.name.endsWith(className));
  const { symbol } = step;
  const owner = symbol && (isType(symbol) ? symbol : ownersOf(code.uses.resolver, symbol).find(isType));
  // A class that serves a WebSocket accepts or refuses it in this method.
  const [connect] =
    method === "WS" && owner && owner === symbol ? CONNECTS.flatMap((name) => code.membersOf(owner, name)) : [];
  const own = functionOf(code, step);
  const maker = own && declaration && isAdapter(code, own) ? makerIn(declaration) : undefined;
  return { ...step, symbol: connect ?? symbol, owner: owner ?? (className ? around : undefined), maker };
}

/** The function of a step, if it is one. */
export function functionOf(code: Code, { symbol, code: inline }: Step): Placed<FlowFunction> | undefined {
  const flow = symbol && code.codeOf(symbol);
  return inline ?? (symbol && flow?.kind === "function" ? { file: symbol.file.path, flow } : undefined);
}

/** The call that declares a route. Of several on its line, that is the one which has its path and its method. */
export function declarationOf(code: Code, { file, line, method, url }: Served): FoundCall | undefined {
  // A route for a prefix is listed with `/*` too.
  const endsWith = (path: string): boolean => url.endsWith(path) || url.endsWith(`${path}/*`);
  const scoreOf = ({ flow }: FoundCall): number => {
    const path = flow.args.map(textOf).find((text) => text !== undefined && endsWith(text.replace(/^\w+ /, "")));
    const isVerb = nameOf(flow).toUpperCase().endsWith(method);
    return (path === undefined ? 0 : 2 * path.length + 2) + Number(isVerb || /^(?:route|Map\w*)$/.test(nameOf(flow)));
  };
  const calls = callsOn({ file, flow: code.flowOf(file) }, line ?? 0).filter((each) => scoreOf(each) > 0);
  return calls.sort((a, b) => scoreOf(b) - scoreOf(a))[0];
}
