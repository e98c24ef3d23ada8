// Finds the component that a client's router shows, through lazy imports, wrappers and JSX.

import type { Closure, Given, Machine, Value } from "../../../../analysis/index.ts";
import { callBack, chainOf, classRef, codeRef, flatten, givenTo, handled, is } from "../../../../analysis/index.ts";
import type { CodeRef, Handled } from "../../../../model/project-map.ts";
import { JSX_PACKAGE } from "../../names.ts";
import { exportRef, importRefs } from "./exported-code.ts";
import { argumentGiven, fieldGiven } from "./given.ts";

const MAX_WRAPPERS = 8;

/** A JSX element. */
export interface Element {
  /** The last name of its tag: as its package exports it, or else as written. */
  name: string;
  tag: Given;
  props: Given;
}

/** The element that a value is. */
export function elementOf(value: Value): Element | undefined {
  if (!is("external", value) || value.package !== JSX_PACKAGE || !value.call) return undefined;
  const tag = argumentGiven(value.call, 0);
  const name = (is("external", tag.value) && !tag.value.call && tag.value.name) || chainOf(tag.written).at(-1);
  return { name: name ?? "", tag, props: argumentGiven(value.call, 1) };
}

/** Whether a function is like `() => import("./Page")`. */
function loads({ code }: Closure): boolean {
  return /\["import","(?!%)|"require"/.test(JSON.stringify(code.body ?? []));
}

/** What a lazy loader gives. Any other value is itself. */
function loaded(machine: Machine, given: Given): Value {
  return is("function", given.value) && loads(given.value) ? callBack(machine, given.value, given.site) : given.value;
}

/** The project's component that a value is, or that it loads or wraps. */
export function componentRef(machine: Machine, given: Given, depth = 0): CodeRef | undefined {
  const { written, site } = given;
  const value = loaded(machine, given);
  const inner = (each: Given): CodeRef | undefined =>
    depth < MAX_WRAPPERS ? componentRef(machine, each, depth + 1) : undefined;
  if (is("module", value)) return exportRef(machine, value.file, "Component") ?? exportRef(machine, value.file);
  if (is("class", value)) return classRef(value);
  if (is("table", value) && value !== given.value) return inner(fieldGiven({ value, site }, "default", "Component"));
  if (is("function", value) && !value.madeBy) return codeRef({ value, written, site });
  const maker = is("external", value)
    ? value.call
    : is("unknown", value) || is("function", value)
      ? value.madeBy
      : undefined;
  const [wrapped] = maker ? givenTo(maker, 0, 1) : [];
  const [name, member] = chainOf(written);
  const [imported] = name && !member ? importRefs(machine, site.file, name) : [];
  const isLazy = is("function", wrapped?.value) && loads(wrapped.value);
  if (wrapped && (isLazy || !imported)) return inner(wrapped);
  return imported ?? (is("external", value) || value !== given.value ? undefined : codeRef(given));
}

/** The component that a wrapper is given as a prop, or in a route that is one: `<Private route={route} />`. */
function passedTo(machine: Machine, { props }: Element): Handled {
  const holders = [props, fieldGiven(props, "route")];
  const given = holders
    .map((each) => fieldGiven(each, "component", "Component"))
    .find(({ value }) => typeof value === "object");
  return handled(given && componentRef(machine, given));
}

/** What an element shows. In `<RequireUser><Pots /></RequireUser>`, the outer component is a guard. */
export function shownBy(machine: Machine, value: Value, depth = 0): Handled {
  const [element, ...siblings] = flatten(value).flatMap((each) => elementOf(each) ?? []);
  if (!element || depth > MAX_WRAPPERS) return {};
  const own = componentRef(machine, element.tag);
  const inside = siblings.length > 0 ? undefined : fieldGiven(element.props, "children", "element").value;
  const inner = inside === undefined ? passedTo(machine, element) : shownBy(machine, inside, depth + 1);
  if (!inner.handled_by) return handled(own);
  return handled(inner.handled_by, [...(own ? [own] : []), ...(inner.guarded_by ?? [])]);
}
