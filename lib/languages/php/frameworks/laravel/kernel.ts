// Laravel's global middleware, its groups and its aliases: from the HTTP kernel, bootstrap/app.php and the providers.
import type { Call, Machine, Value } from "../../../../analysis/index.ts";
import {
  appliedAt,
  argumentOf,
  bounded,
  fromClasses,
  initialValue,
  is,
  membersOf,
  nameOf,
  runModule,
} from "../../../../analysis/index.ts";
import type { CodeRef, Site } from "../../../../model/project-map.ts";
import { pairsOf } from "../../semantics/index.ts";
import { middlewareIn } from "./attributes.ts";

const KERNEL_FILE = /(?:^|\/)Http\/Kernel\.php$/;
const GLOBAL = "";
const MAX_NESTING = 5;

/** The middleware of one application. */
export class Kernel {
  private readonly machine: Machine;
  /** The members of each group. One that the framework defines has its own name first, for the members that it gives. */
  private readonly groups = new Map<string, CodeRef[]>([[GLOBAL, []]]);
  private readonly aliases = new Map<string, CodeRef>();

  constructor(machine: Machine) {
    this.machine = machine;
  }

  /** A call of the router or of `withMiddleware`'s argument. Any that is not about middleware does nothing. */
  configure(method: string, call: Call): void {
    const { args, site } = call;
    const [first, second] = args;
    const group = nameOf(first) ?? "";
    if (method === "alias" || method === "routeMiddleware") this.alias(pairsOf(this.machine, first), site);
    else if (method === "aliasMiddleware") this.alias([[first, second]], site);
    else if (method === "group" || method === "middlewareGroup") this.groups.set(group, middlewareIn(second, site));
    else if (method === "use" || method === "append") this.change(GLOBAL, site, { append: first });
    else if (method === "prepend") this.change(GLOBAL, site, { prepend: first });
    else if (/^(?:append|push)\w*ToGroup$/.test(method)) this.change(group, site, { append: second });
    else if (/^prepend\w*ToGroup$/.test(method)) this.change(group, site, { prepend: second });
    else if (/^remove\w*FromGroup$/.test(method)) this.change(group, site, { remove: second });
    else if (method === "web" || method === "api") {
      const [append, prepend, remove] = ["append", "prepend", "remove"].map((key, at) => argumentOf(call, key, at));
      this.change(method, site, { append, prepend, remove });
    }
  }

  /** Reads the fields of the HTTP kernel, which applications had until Laravel 11. */
  readClass(): void {
    const { machine } = this;
    for (const { path } of machine.sources.matching(KERNEL_FILE))
      bounded(machine, path, () => runModule(machine, path));
    const members = fromClasses(machine, (each) => (KERNEL_FILE.test(each.scope.file) ? membersOf(each) : []));
    for (const [owner, member] of members.filter(([, { kind }]) => !kind)) {
      const [name, site] = [member.name.replace("$", ""), { file: owner.scope.file, line: member.line }];
      const value = bounded(machine, site.file, () => initialValue(machine, owner, member));
      if (name === "middleware") this.change(GLOBAL, site, { prepend: value });
      else if (name === "routeMiddleware" || name === "middlewareAliases") this.alias(pairsOf(machine, value), site);
      else if (name === "middlewareGroups") {
        for (const [key, listed] of pairsOf(machine, value)) {
          const group = nameOf(key) ?? "";
          const added = this.groups.get(group)?.filter((each) => each.name !== group) ?? [];
          this.groups.set(group, [...middlewareIn(listed, site), ...added]);
        }
      }
    }
  }

  /** All that runs for a route, given what it lists and what it leaves out. */
  resolve(listed: readonly CodeRef[], excluded: readonly CodeRef[]): CodeRef[] {
    const identity = ({ name, file, line, defined }: CodeRef): string =>
      defined ? `${file}:${line}:${name.split(":")[1] ?? ""}` : name;
    const unwanted = new Set(this.expand(excluded).map(identity));
    const distinct = [...Map.groupBy(this.expand(listed), identity)];
    const kept = distinct.flatMap(([key, [first]]) => (unwanted.has(key) ? [] : (first ?? [])));
    return [...this.expand(this.groups.get(GLOBAL) ?? []), ...kept];
  }

  private expand(listed: readonly CodeRef[], within: readonly string[] = []): CodeRef[] {
    return listed.flatMap((each) => {
      const members = each.defined || within.includes(each.name) ? undefined : this.groups.get(each.name);
      if (members && within.length < MAX_NESTING) return this.expand(members, [...within, each.name]);
      const target = each.defined ? undefined : this.aliases.get(each.name.split(":")[0] ?? "");
      return target?.defined ? appliedAt({ ...target, name: each.name }, each) : each;
    });
  }

  private alias(pairs: readonly (readonly Value[])[], site: Site): void {
    for (const [name, target] of pairs) {
      const [code] = is("list", target) ? [] : middlewareIn(target, site);
      if (code) this.aliases.set(nameOf(name) ?? "", code);
    }
  }

  private change(group: string, site: Site, given: Partial<Record<"append" | "prepend" | "remove", Value>>): void {
    const [append, prepend, remove] = [given.append, given.prepend, given.remove].map((each) =>
      middlewareIn(each, site),
    );
    const before = this.groups.get(group) ?? (group === "web" || group === "api" ? [{ name: group, ...site }] : []);
    const kept = before.filter(({ name }) => !remove?.some((each) => each.name === name));
    this.groups.set(group, [...(prepend ?? []), ...kept, ...(append ?? [])]);
  }
}
