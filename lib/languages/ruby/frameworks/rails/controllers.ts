// Finds the action that a Rails route runs, and the callbacks that run before it.

import type { ClassValue, Machine, Value } from "../../../../analysis/index.ts";
import {
  ANONYMOUS,
  appliedAt,
  classesIn,
  classRef,
  flatten,
  handled,
  is,
  memberRef,
  nameOf,
} from "../../../../analysis/index.ts";
import { ancestorsOf, isWithin } from "../../../../base/files/paths.ts";
import { memoized } from "../../../../base/memoized.ts";
import type { CodeRef, Handled, Site } from "../../../../model/project-map.ts";
import { camelize } from "../../inflections.ts";
import { ancestryOf, type Declaration, expanded, namesIn } from "../declarations.ts";

/** The declarations that add a callback before actions, or remove one. */
const CALLBACKS = ["before", "around"].flatMap((time) =>
  ["", "prepend_", "append_", "skip_"].flatMap((verb) => [`${verb}${time}_action`, `${verb}${time}_filter`]),
);

/** The macros of Rails and of gems that add a callback of their own. Each is skipped by `skip_` and its name. */
const GEM_CALLBACK =
  /^(skip_)?(http_basic_authenticate_with|(?:load_and_)?authorize_resource|acts_as_token_authentication_handler_for)$/;

/** Gives the code behind an action of a controller such as `admin/users`. */
export type ActionFinder = (controller: string, action: string, site: Site) => Handled;

function methodRef(ancestors: readonly ClassValue[], name: string): CodeRef | undefined {
  for (const owner of ancestors) {
    const member = owner.code.members.findLast((each) => each.name === name);
    if (member) return memberRef(owner, member);
  }
  return undefined;
}

function appliesTo({ keywords }: Declaration, action: string): boolean {
  if (keywords.get("only") !== undefined) return namesIn(keywords.get("only")).includes(action);
  return !namesIn(keywords.get("except")).includes(action);
}

function guardsOf({ ancestors, declarations }: ReturnType<typeof ancestryOf>, action: string): CodeRef[] {
  let chain: [key: Value, code: CodeRef][] = [];
  for (const declaration of declarations) {
    const { name, keywords, site } = declaration;
    const macro = GEM_CALLBACK.exec(name)?.[2];
    if (!macro && !CALLBACKS.includes(name)) continue;
    const args = macro ? [macro] : declaration.args.flatMap(flatten);
    const applies = appliesTo(declaration, action);
    const others = chain.filter(([key]) => !args.includes(key));
    if (name.startsWith("skip_")) {
      // A callback that is skipped only on a condition may still run.
      if (applies && !keywords.has("if") && !keywords.has("unless")) chain = others;
      continue;
    }
    const added = (applies ? args : []).map((each): [Value, CodeRef] => {
      const written = is("external", each) ? each.name : (nameOf(each) ?? ANONYMOUS);
      const code = is("class", each) ? classRef(each) : (methodRef(ancestors, written) ?? { name: written, ...site });
      return [each, appliedAt(code, site)];
    });
    // Declaring a callback again replaces it, conditions and all.
    chain = name.startsWith("prepend_") ? [...added.toReversed(), ...others] : [...others, ...added];
  }
  return chain.map(([, code]) => code);
}

/** Finds controllers by their paths, as the autoloader does. Case is ignored, since `api` may be `API`. */
export function actionFinder(machine: Machine): ActionFinder {
  const squashed = (name: string): string => name.replaceAll("::", "/").replaceAll("_", "").toLowerCase();
  const filesOf = memoized((controller: string) =>
    machine.sources
      .matching(/_controller\.rb$/)
      .map(({ path }) => path)
      .filter((path) => path.endsWith(`/${controller}_controller.rb`)),
  );
  const ancestry = memoized((declared: ClassValue) => {
    const { ancestors, declarations } = ancestryOf(machine, declared);
    return { ancestors, declarations: declarations.flatMap((each) => expanded(machine, ancestors, each)) };
  });

  const classOf = (controller: string, from: string): ClassValue | undefined => {
    const classes = filesOf(controller)
      .flatMap((file) => classesIn(machine, file))
      .filter(({ code }) => squashed(code.name) === squashed(`${controller}Controller`));
    const home = ancestorsOf(from).find((dir) => classes.some(({ scope }) => isWithin(dir, scope.file))) ?? "";
    return classes.find(({ scope }) => isWithin(home, scope.file));
  };

  return (controller, action, site) => {
    const declared = classOf(controller, site.file);
    if (!declared) return handled({ name: `${camelize(controller)}Controller.${action}`, ...site });
    const found = ancestry(declared);
    // An action needs no method: it may be only a template, or come from a gem.
    const implicit = { name: `${declared.code.name}.${action}`, file: declared.scope.file, line: declared.code.line };
    return handled(methodRef(found.ancestors, action) ?? implicit, guardsOf(found, action));
  };
}
