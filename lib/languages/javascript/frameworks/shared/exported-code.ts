// Names the code that a file exports, from its facts alone: no module is evaluated.

import type { ExportReader } from "../../../../analysis/resolve/exports.ts";
import { baseOf } from "../../../../base/files/paths.ts";
import { namePair } from "../../../../model/facts.ts";
import { type CodeRef, type Handled, handled } from "../../../../model/project-map.ts";

const MAX_HOPS = 8;
const SCRIPT = /\.[cm]?[jt]sx?$/;
/** Wrappers that only declare a handler or a component, and so guard nothing. A `defineAdminHandler` is none. */
const PLUMBING =
  /^(?:define(?!\w+Handler$)[A-Z]\w*|define(?:Event|Cached|Lazy|Render|WebSocket|OAuth)\w*|(?:e|cachedE|lazyE)ventHandler|memo|forwardRef|observer|cache|React)$/;

/** A top-level name of a file, and the line that exports it. */
interface Binding {
  file: string;
  local: string;
  line: number;
}

function fileOf({ modules }: ExportReader, from: string, specifier: string): string | undefined {
  const targets = modules.resolve(from, specifier);
  return typeof targets === "number" ? undefined : targets[0];
}

/** Follows re-exports to the file that declares a name. A file that is no script is its own default export. */
function bindingOf(reader: ExportReader, file: string, name: string, hops = 0): Binding | undefined {
  if (name === "default" && !SCRIPT.test(file)) return { file, local: "*default*", line: 1 };
  const exported = reader.exportsOf(file).named(name);
  if (!exported || hops > MAX_HOPS) return undefined;
  const [, line, local, specifier] = exported.entry;
  if (specifier === undefined) return { file: exported.file, local, line };
  const next = fileOf(reader, exported.file, specifier);
  return next === undefined ? undefined : bindingOf(reader, next, local, hops + 1);
}

function refOf({ sources }: ExportReader, { file, local, line }: Binding): CodeRef {
  const { components = [], symbols = [], types = [] } = sources.byPath.get(file)?.outline ?? {};
  if (!SCRIPT.test(file)) return { name: components[0]?.[0] ?? baseOf(file), file, line, defined: true };
  // An export that has no local name is declared where it is exported. A default one goes by its file's name.
  if (local.startsWith("*")) {
    const own = local === "*default*" ? baseOf(file).replace(SCRIPT, "") : local.slice(1, -1);
    return { name: components.find(([, at]) => at === line)?.[0] ?? own, file, line, defined: true };
  }
  const declared = [...components, ...symbols, ...types].find(([name]) => name === local)?.at(-1);
  return typeof declared === "number"
    ? { name: local, file, line: declared, defined: true }
    : { name: local, file, line };
}

/** The code that a file exports under a name. */
export function exportRef(reader: ExportReader, file: string, name = "default"): CodeRef | undefined {
  const binding = bindingOf(reader, file, name);
  return binding && refOf(reader, binding);
}

/** The project's code behind each name that a file imports. */
export function importRefs(reader: ExportReader, file: string, wanted?: string): CodeRef[] {
  return (reader.sources.wiringOf(file).imports ?? []).flatMap(([specifier, , names, kind]) => {
    const taken = names.map(namePair).filter(([, local]) => kind !== "type" && (wanted ?? local) === local);
    const target = taken.length > 0 ? fileOf(reader, file, specifier) : undefined;
    if (target === undefined) return [];
    return taken.flatMap(([name]) => exportRef(reader, target, name === "*" ? "default" : name) ?? []);
  });
}

/** An exported handler behind these guards. A wrapper, as in `export const GET = withUser(…)`, is one more. */
export function exportedCode(
  reader: ExportReader,
  file: string,
  name: string,
  guards: readonly CodeRef[] = [],
): Handled {
  const binding = bindingOf(reader, file, name);
  if (!binding) return handled(undefined, guards);
  const wrappers = (reader.sources.wiringOf(binding.file).wrappers ?? [])
    .filter(([local, wrapper]) => local === binding.local && !PLUMBING.test(wrapper))
    .map(([, wrapper, line]) => ({ name: wrapper, file: binding.file, line }));
  return handled(refOf(reader, binding), [...guards, ...wrappers]);
}
