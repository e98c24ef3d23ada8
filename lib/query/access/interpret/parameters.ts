// What a function's parameters are given: by a call, or by the framework.

import { callsIn } from "../../../analysis/frameworks/guards.ts";
import type { Placed } from "../../../model/access.ts";
import { allOf, type FlowFunction, type FlowParameter, headOf, nameOf, spell } from "../../../model/flow.ts";
import type { Site } from "../../../model/project-map.ts";
import { type Call, calleeOf, entryOf, invoke, NO_ARGUMENTS } from "./calls.ts";
import { evaluate } from "./evaluate.ts";
import { refuse } from "./guards.ts";
import { callLibrary } from "./library.ts";
import type { Run } from "./run.ts";
import {
  ABSENT,
  type Atoms,
  From,
  isAll,
  NEXT_STEP,
  NO_SESSION,
  NONE,
  optionOf,
  originOf,
  thing,
  unknown,
  type Variables,
} from "./values.ts";
import { assign } from "./variables.ts";
import * as word from "./words.ts";

/** What a parameter's type or default has the framework run, as `Depends(current_user)` does. */
function injected(run: Run, scope: Variables, { type, fallback }: FlowParameter, site: Site): Atoms | undefined {
  const { injects, extractors = [] } = run.rules;
  if (type && run.subject.isGuard && run.code.hasMember({ file: scope.file, flow: type }, extractors)) {
    const object = optionOf("object", calleeOf(run, scope, headOf(type) ?? type).callee);
    const extractor = object && entryOf(run, object);
    const value = invoke(run, extractor?.method ?? unknown(), { ...NO_ARGUMENTS, site, isByFramework: true });
    return isAll("answer", value) ? run.raiseFor(originOf(value), () => value, site) : value;
  }
  if (!injects) return undefined;
  const aliases =
    type?.kind === "name" || type?.kind === "get" ? run.code.resolve({ file: scope.file, flow: type }) : [];
  const written = [type, fallback].flatMap((flow): Placed[] => (flow ? [{ file: scope.file, flow }] : []));
  for (const { file, flow } of [...written, ...aliases.filter((each) => each.flow.kind === "call")]) {
    const marker = allOf("call", flow).find((each) => injects.test(nameOf(each)));
    const given = marker && (marker.args[0] ?? type);
    if (!given) continue;
    const use = given.kind === "pair" ? given.value : given;
    const dependency = run.aside(() => calleeOf(run, { file, names: new Map() }, use).callee);
    return enter(run, scope, dependency, { ...NO_ARGUMENTS, name: nameOf(use), site, use: { file, flow: use } });
  }
  return undefined;
}

/** What a framework gives a parameter of a guard or a handler. */
function supplied(
  run: Run,
  scope: Variables,
  parameter: FlowParameter,
  { site, extras }: Call,
  code: FlowFunction,
): Atoms {
  const { target, type, fallback, decorators = [] } = parameter;
  const name = word.plain(nameOf(target));
  const marks = [type, fallback, ...decorators].flatMap((each) => (each ? spell(each) : [])).join(" ");
  const types = word.plain(nameOf(type));
  const dependency = injected(run, scope, parameter, site);
  if (dependency && /Optional|None/.test(marks)) run.expectsNoUser = true;
  if (dependency) return isAll("unknown", dependency) && originOf(dependency) === 0 ? unknown(0, name) : dependency;
  if (parameter.isRest)
    return extras ? thing(extras) : thing([unknown(0, "request", "request")], new Map(), { isOpen: true });
  if (target.kind === "list") return unknown(0, "event", "request");
  if (/Body|Form|Query|Param|Path|Json|Dto|Input|Payload/.test(marks) && !/Header|Cookie/.test(marks))
    return unknown(From.input, name, "input");
  if (/Header|Cookie/.test(marks) && !/HeaderMap|Headers|Jar/.test(marks)) {
    const key = word.plain(name + marks.replace(/Header|Cookie/g, ""));
    if (!word.CREDENTIAL.test(key) || word.HARMLESS.test(key)) return unknown(From.input, name);
    const isRequired = /\b(?:Request)?Header\(/.test(marks) && !/null|Optional|false|default|""/.test(marks);
    return isRequired ? refuse(run, { ...NO_ARGUMENTS, site }) : ABSENT;
  }
  if (/^(?:Option|Maybe)/.test(marks) && word.CREDENTIAL.test(word.plain(marks)))
    run.expectsNoUser = run.takesGuests = true;
  if (/Principal|^Authentication\b|^Auth\(|(?:Current|Auth|Get|Logged\w*)User|^User\(|Session\(/.test(marks))
    return ABSENT;
  const isCaller = word.CALLER.test(name) && (!/^user(?:id)?$|^uid$|^login$/.test(name) || /^Option/.test(marks));
  if (isCaller) return ABSENT;
  if (/^(?:http|auth|typed)?session$/.test(types) && !run.rules.injects) return NO_SESSION;
  const isOwnType =
    type !== undefined &&
    /[a-z](?:Request|Req)$/.test(nameOf(type)) &&
    !/^(?:Http|Next|Fastify|Servlet|Service|Server|Express|Auth|Web|WSGI|ASGI)/.test(nameOf(type));
  if (
    word.REQUEST.test(name)
      ? !isOwnType || run.rules.ownRequests || run.subject.isGuard
      : word.REQUEST.test(types) || /^(?:headers|cookies|jar)$/.test(name)
  )
    return unknown(0, nameOf(target).replace("$", ""), "request");
  if (word.NEXT.test(name) && types !== "object" && (run.subject.isGuard || name === "next")) return NEXT_STEP;
  if (
    /^(?:\w*state|data|extension|\w*(?:pool|service|repository|manager|mediator|dbcontext|config|settings))$/.test(
      types,
    )
  )
    return unknown(0, name);
  // A name such as `q` or `n` says nothing, but its place and its use do.
  if (
    run.subject.isGuard &&
    code.body &&
    callsIn({ file: scope.file, flow: code.body }, /./).some(({ flow }) => spell(flow.callee) === nameOf(target))
  )
    return NEXT_STEP;
  const usual =
    decorators.length + code.decorators.length === 0 && run.rules.positional?.[code.parameters.indexOf(parameter)];
  if (usual) return unknown(0, usual, "request");
  if (extras?.length) return extras.shift() ?? NONE;
  if (fallback && run.subject.isGuard) return evaluate(run, scope, fallback);
  return run.subject.isGuard
    ? unknown(word.OF_ROUTE.test(name) ? From.route : 0, name)
    : unknown(From.input, name, "input");
}

/** Gives a function's parameters their values. */
export function bind(run: Run, scope: Variables, code: FlowFunction, call: Call): void {
  const { parameters } = code;
  const positional = [...call.items];
  const takesKeywords = parameters.some(({ target, isRest }) => isRest || call.fields.has(nameOf(target)));
  if (call.fields.size > 0 && !takesKeywords && !call.fields.has("...")) positional.push(thing([], call.fields));
  for (const parameter of parameters) {
    const { target, fallback, isRest } = parameter;
    const name = nameOf(target);
    const rest =
      isRest && (positional.length > 0 || !call.isByFramework) ? thing(positional.splice(0), call.fields) : undefined;
    const given = rest ?? call.fields.get(name.replace("$", "")) ?? positional.shift();
    const missing = (): Atoms => {
      if (call.fields.get("...") === NONE) return fallback ? evaluate(run, scope, fallback) : unknown(0, name);
      if (call.isByFramework || call.fields.has("...")) return supplied(run, scope, parameter, call, code);
      return fallback ? evaluate(run, scope, fallback) : NONE;
    };
    const value = given ?? missing();
    if (target.kind === "name") scope.names.set(name, value);
    else assign(run, scope, target, value, true);
  }
}

/** Calls a value as a framework calls a dependency. */
function enter(run: Run, scope: Variables, callee: Atoms, given: Call): Atoms {
  const call = { ...given, isByFramework: true };
  const object = optionOf("object", callee);
  if (optionOf("unknown", callee))
    return callLibrary(run, scope, callee, undefined, { ...call, items: [unknown(0, "request", "request")] });
  return invoke(run, (object && !object.isClass && entryOf(run, object)?.method) || callee, call);
}
