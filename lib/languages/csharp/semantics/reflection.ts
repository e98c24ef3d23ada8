// The reflection by which applications find their endpoints: an assembly's types, and the services of an interface.
// Only the classes that could add a route are listed, since nothing else that is done with a type matters here.
import type { Call, ClassValue, Machine, Native, Value } from "../../../analysis/index.ts";
import {
  bounded,
  callValue,
  callWith,
  classesIn,
  dispatchPending,
  externalBases,
  functionOf,
  hasModifier,
  inherited,
  instantiate,
  is,
  isAbstract,
  isUncalled,
  itemsOf,
  lineageOf,
  memberOf,
  nameOf,
  namespaceOf,
  nativeFunction,
  truthOf,
  UNKNOWN,
} from "../../../analysis/index.ts";
import { typeKeyword } from "../../../model/program.ts";
import { projectsOf } from "../projects.ts";

const described = new WeakMap<Native, Value>();

/** The type that a `Type` describes. Any other value is itself. */
function typeBehind(value: Value): Value {
  return is("native", value) ? described.get(value) : value;
}

function hasNoInstances(type: ClassValue): boolean {
  return isAbstract(type) || hasModifier(type.code, "static");
}

/** Whether a class is a type, or inherits from it. */
export function isA(subclass: Value, base: Value): Value {
  if (!is("class", subclass)) return UNKNOWN;
  if (is("external", base)) return externalBases(subclass).some(({ name }) => name === base.name);
  return is("class", base) ? lineageOf(subclass).includes(base) : UNKNOWN;
}

/** `GetMethod(name)` or `GetProperty(name)`. */
function reflectedMember(machine: Machine, type: ClassValue, name: Value): Value {
  const member = inherited(machine, lineageOf(type), type, nameOf(name) ?? "");
  const invoke = (call: Call): Value =>
    callValue(machine, member?.value, callWith(call, ...itemsOf(machine, call.args[1])));
  return namespaceOf({ GetValue: nativeFunction(() => member?.value), Invoke: nativeFunction(invoke) });
}

/** The `Type` that describes a class, or the class of an instance. */
export function typeOf(machine: Machine, given: Value): Value {
  const type = is("table", given) ? given.of : given;
  if (!is("class", type) && !is("external", type)) return UNKNOWN;
  const own = is("class", type) && {
    IsAbstract: hasNoInstances(type),
    IsInterface: hasModifier(type.code, "interface"),
    GetMethod: nativeFunction(({ args }) => reflectedMember(machine, type, args[0])),
    GetProperty: nativeFunction(({ args }) => reflectedMember(machine, type, args[0])),
  };
  const description = namespaceOf({
    ...own,
    Name: is("class", type) ? type.code.name : type.name,
    Assembly: { kind: "external", package: "Assembly", name: "Assembly" },
    IsSubclassOf: nativeFunction(({ args }) => isA(type, typeBehind(args[0]))),
    IsAssignableTo: nativeFunction(({ args }) => isA(type, typeBehind(args[0]))),
    IsAssignableFrom: nativeFunction(({ args }) => isA(typeBehind(args[0]), type)),
  });
  described.set(description, type);
  return description;
}

/** A sequence, with the operators of LINQ that such code uses. */
function sequenceOf(machine: Machine, items: readonly Value[]): Native {
  const each = (call: Call, item: Value): Value => callValue(machine, call.args[0], callWith(call, item));
  const operators: Record<string, (call: Call) => Value[]> = {
    Where: (call) => items.filter((item) => truthOf(each(call, item)) !== false),
    Select: (call) => items.map((item) => each(call, item)),
    ForEach: (call) => items.map((item) => each(call, item)),
  };
  return {
    kind: "native",
    items: () => [...items],
    get(key) {
      if (Object.hasOwn(operators, key))
        return nativeFunction((call) => sequenceOf(machine, operators[key]?.(call) ?? []));
      return /^(?:To(?:List|Array)|Cast|OfType|OrderBy|Distinct)$/.test(key)
        ? nativeFunction(() => sequenceOf(machine, items))
        : UNKNOWN;
    },
  };
}

/** The classes with a method that could add a route, in the projects that are built together with the running one. */
export function routingClasses(machine: Machine, from: string): ClassValue[] {
  // A library that several applications call finds the classes of each caller alone.
  const file = machine.stack[0]?.call.site.file ?? from;
  const { reaches } = projectsOf(machine.sources);
  return machine.sources
    .having("routing")
    .filter(({ path }) => machine.modules.languageOf(path) === "csharp" && (reaches(file, path) || reaches(path, file)))
    .flatMap(({ path }) => classesIn(machine, path))
    .filter((each) => !hasNoInstances(each) && each.code.members.some((member) => functionOf(member)?.body));
}

/** Makes the calls through an interface whose receivers were not found, on each class that has such a method. */
export function finishCalls(machine: Machine): void {
  dispatchPending(machine, "csharp", (name, call) => {
    const implementsIt = ({ bases, code }: ClassValue): boolean =>
      bases.length > 0 &&
      code.members.some((each) => each.name === name && isUncalled(machine, functionOf(each) ?? {}));
    const made = (type: ClassValue): Value =>
      bounded(machine, type.scope.file, () => memberOf(machine, instantiate(machine, type, callWith(call)), name));
    return routingClasses(machine, call.site.file)
      .filter(implementsIt)
      .map(made)
      .filter((each) => is("function", each));
  });
}

/** The types of the assemblies that a file can reach. */
export function typesFrom(machine: Machine, file: string): Value {
  return sequenceOf(
    machine,
    routingClasses(machine, file).map((each) => typeOf(machine, each)),
  );
}

/** The result of a call of reflection or of a service provider; undefined for any other. */
export function reflect(machine: Machine, name: string, call: Call): Value {
  const given = call.keywords.get(typeKeyword(0));
  const make = (type: Value): Value => (is("class", type) ? instantiate(machine, type, callWith(call)) : undefined);
  if (name === "CreateInstance") return make(given ?? typeBehind(call.args.at(-1)));
  if (!/^Get(?:Required)?Services?$/.test(name)) return undefined;
  const service = is("list", given) ? given.items[0] : name === "GetServices" ? given : undefined;
  const subclasses = service
    ? routingClasses(machine, call.site.file).filter((each) => isA(each, service) === true)
    : [];
  return subclasses.length > 0 ? sequenceOf(machine, subclasses.map(make)) : undefined;
}
