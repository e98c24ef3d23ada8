// GraphQL resolvers that are decorated methods, in Nest and in TypeGraphQL. Each is named `Type.field`.

import type { ClassValue, Framework, Machine } from "../../../analysis/index.ts";
import { calledIfFunction, handled, is, memberRef, nameOf, optionOf } from "../../../analysis/index.ts";
import type { EntryPoint } from "../../../model/project-map.ts";
import { decoratedMembers, decoratorsNamed, fromClassesUsing, guardsOn } from "./shared/classes.ts";

const ROOT_TYPE = /^(?:Query|Mutation|Subscription)$/;
const RESOLVER = /^(?:Query|Mutation|Subscription|Resolve(?:Field|Property|Reference)|FieldResolver)$/;
const GUARD = /^(?:UseGuards|UseInterceptors|UseMiddleware|Authorized)$/;

/** The type whose fields a class resolves: `@Resolver(() => User)` or `@Resolver("User")`. */
function resolvedType(machine: Machine, from: string, declared: ClassValue): string {
  const [decorator] = decoratorsNamed(machine, [from], /^Resolver$/, declared);
  const given = decorator?.args[0];
  const type = decorator && calledIfFunction(machine, given, decorator.site);
  if (!is("class", type)) return nameOf(type) ?? "?";
  const [object] = decoratorsNamed(machine, [from], /^(?:Object|Interface)Type$/, type);
  return nameOf(object?.args[0]) ?? type.code.name;
}

function resolversOf(machine: Machine, framework: string, from: string, declared: ClassValue): EntryPoint[] {
  return decoratedMembers(machine, [from], RESOLVER, declared).map((method) => {
    const { owner, member, decorator } = method;
    const { name: kind, args, site } = decorator;
    const type = ROOT_TYPE.test(kind) ? kind : resolvedType(machine, from, declared);
    const named =
      typeof args[0] === "string"
        ? args[0]
        : optionOf(
            args.findLast((arg) => is("table", arg)),
            "name",
          );
    const field = named === undefined ? member.name : (nameOf(named) ?? "?");
    const guards = guardsOn(machine, [from, "@nestjs/common"], GUARD, method);
    return {
      kind: "resolver",
      name: `${type}.${field}`,
      ...site,
      framework,
      ...handled(memberRef(owner, member), guards),
    };
  });
}

function resolverFramework(id: string, from: string): Framework {
  const packages = new RegExp(`^${from}$`);
  return {
    id,
    provides: "entry points",
    packages,
    passive: packages,
    names: new RegExp(`${RESOLVER.source}|^Resolver$|^\\*$`),
    evaluate: ({ machine, entryPoints }) => ({
      finish: () =>
        entryPoints.push(...fromClassesUsing(machine, id, (declared) => resolversOf(machine, id, from, declared))),
    }),
  };
}

/** Nest's resolvers, code first or schema first. */
export const nestGraphql: Framework = resolverFramework("nestjs-graphql", "@nestjs/graphql");

/** TypeGraphQL. */
export const typeGraphql: Framework = resolverFramework("type-graphql", "type-graphql");
