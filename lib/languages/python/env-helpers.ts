// Finds the helpers, such as `required(name)`, that read a variable under a name that the caller gives, and their calls.

import { couldNameVariable } from "../../analysis/extract/env-helpers.ts";
import type { NamingCall } from "../../model/facts.ts";
import { readByCall } from "./env.ts";
import { argumentsOf, definitionOf, parametersOf, stringOf, walk } from "./nodes.ts";
import type { PyNode, PySource } from "./syntax.ts";

function calleeOf(source: PySource, { type, children: [head] }: PyNode): string | undefined {
  return type === "call" && head?.type === "identifier" ? source.textOf(head) : undefined;
}

/** The node as a call that could name a variable, if it is one. */
export function namingCallOf(source: PySource, node: PyNode, defaulted: boolean): NamingCall[] {
  const callee = calleeOf(source, node);
  const name = callee && stringOf(source, argumentsOf(node)[0]);
  if (!name || !couldNameVariable(callee, name)) return [];
  return [[callee, name, source.lineOf(node), defaulted || readByCall(source, node).fallback !== undefined]];
}

function helperAround(source: PySource, name: PyNode | undefined): string | [] {
  const around = name && source.top.children.find(({ from, to }) => from <= name.from && name.to <= to);
  const defined = around && definitionOf(source, around);
  return defined && parametersOf(source, defined.definition)[0]?.name === source.textOf(name) ? defined.name : [];
}

/** The top-level functions whose first parameter is one of the `keys`, or is passed on to another such function. */
export function helpersOf(source: PySource, keys: readonly PyNode[]): Set<string> {
  const helpers = new Set(keys.flatMap((key) => helperAround(source, key)));
  for (const helper of helpers) {
    walk(source.top, (node) => {
      const outer = calleeOf(source, node) === helper && helperAround(source, argumentsOf(node)[0]);
      if (typeof outer === "string") helpers.add(outer);
    });
  }
  return helpers;
}
