// Strawberry's resolvers, as `Type.field` in the names of the schema.
import type { Call, ClassValue, Framework, Machine, Reader, RouterGraph, Value } from "../../../analysis/index.ts";
import {
  argumentOf,
  callsOf,
  chainOf,
  codeRef,
  flatten,
  handled,
  initialValue,
  is,
  memberRef,
  membersOf,
  nameOf,
} from "../../../analysis/index.ts";
import type { MemberCode } from "../../../model/program.ts";
import type { CodeRef, EntryPoint } from "../../../model/project-map.ts";
import { decoratorsOn, methodOf } from "../semantics/decorators.ts";
import { givenAs, refsIn } from "./shared/handlers.ts";

const FIELD = /^(?:field|mutation|subscription|connection)$/;

/** The options and the resolver of a member that has one: a decorated method, or `strawberry.field(resolver=…)`. */
function resolverOf(machine: Machine, owner: ClassValue, member: MemberCode): [Call, CodeRef] | undefined {
  const decorator = decoratorsOn(machine, methodOf(owner, member)).find(({ name }) => FIELD.test(name));
  if (decorator) return [decorator, memberRef(owner, member)];
  if (member.kind || !FIELD.test(chainOf(member.value).at(-1) ?? "")) return undefined;
  const call = callsOf(initialValue(machine, owner, member)).at(-1);
  const resolver =
    call && argumentOf(call, "resolver", 0) !== undefined ? codeRef(givenAs(call, "resolver", 0)) : undefined;
  return call && resolver && [call, resolver];
}

function resolversOf(machine: Machine, type: ClassValue, typeName: string, keepsNames: boolean): EntryPoint[] {
  return membersOf(type).flatMap(([owner, member]): EntryPoint[] => {
    const [options, resolver] = resolverOf(machine, owner, member) ?? [];
    if (!options) return [];
    const camelCase = member.name.replace(/(?<=[^_])_([a-z\d])/g, (_, letter: string) => letter.toUpperCase());
    const name = `${typeName}.${nameOf(options.keywords.get("name")) ?? (keepsNames ? member.name : camelCase)}`;
    const code = handled(resolver, refsIn(givenAs(options, "permission_classes")));
    return [{ kind: "resolver", name, file: owner.scope.file, line: member.line, framework: "strawberry", ...code }];
  });
}

function reader({ machine, entryPoints }: RouterGraph): Reader {
  const names = new Map<ClassValue, Value>();
  const merged = new Map<Value, Value>();
  let keepsNames = false;
  return {
    call({ name, call: options }, call) {
      const [subject, parts] = call.args;
      if (/^(?:type|interface)$/.test(name) && is("class", subject) && subject.code.decorators.length > 0)
        names.set(subject, options?.keywords.get("name"));
      if (name === "StrawberryConfig") keepsNames = call.keywords.get("auto_camel_case") === false;
      if (name === "merge_types") for (const part of flatten(parts)) merged.set(part, subject);
      return undefined;
    },
    finish() {
      // The fields of a type that others inherit from are listed under those.
      const bases = new Set([...names.keys()].flatMap((type) => type.bases));
      for (const [type, name] of names)
        if (!bases.has(type))
          entryPoints.push(
            ...resolversOf(machine, type, nameOf(merged.get(type) ?? name) ?? type.code.name, keepsNames),
          );
    },
  };
}

/** Strawberry, alone or with Django. */
export const strawberry: Framework = {
  id: "strawberry",
  provides: "entry points",
  packages: /^strawberry(?:_django|\.(?:tools|federation|django|schema\.config))?$/,
  evaluate: reader,
};
