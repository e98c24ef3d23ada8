// The symbols of a JavaScript or TypeScript file, or of a single-file component.
import { extensionOf } from "../../../base/files/paths.ts";
import { compact } from "../../../model/facts.ts";
import type { KnownFrameworks } from "../../../model/modules.ts";
import { type FileSymbols, FOREIGN, type Reference, type Term } from "../../../model/symbols.ts";
import { fileTitle } from "../components.ts";
import { parseMarkup } from "../markup.ts";
import { clausesOf } from "../module.ts";
import { parseSource } from "../parse.ts";
import { bindingOf } from "../syntax.ts";
import type { Tree } from "../tree.ts";
import { readClauses } from "./modules.ts";
import { type Pending, Reader, TOP } from "./reader.ts";
import { templateReferences } from "./template.ts";
import { nameTerm, termOf } from "./terms.ts";

/** Symbols do not depend on frameworks, so the parser is given none. */
const NO_FRAMEWORKS = {} as KnownFrameworks;

const MARKUP = /\.(?:vue|svelte|astro)$/;

function isKind(term: Term | undefined, ...kinds: string[]): boolean {
  return typeof term === "object" && kinds.includes(term[0]);
}

/** The term that an identifier uses. A plain local uses nothing, and a module that is passed around uses all of it. */
function usedBy(reader: Reader, { node, use, qualifier }: Pending, modules: ReadonlyMap<Term, Term>): Term {
  const local = reader.values.get(bindingOf(node));
  const term = nameTerm(reader, node);
  const module = isKind(term, "import") ? term : modules.get(term);
  if (module && !qualifier && (use !== "call" || module === term)) return module;
  if (!local || local.named) return term;
  return local.isMember && use === "call" ? term : FOREIGN;
}

function referencesOf(reader: Reader): Reference[] {
  const modules = new Map<Term, Term>(
    reader.imports.flatMap(({ name, term }) => (isKind(term, "import") ? [[name, term]] : [])),
  );
  const references: Reference[] = [];
  for (const pending of reader.pending) {
    const { node, use } = pending;
    const term =
      pending.term?.() ?? (node.type === "Identifier" ? usedBy(reader, pending, modules) : termOf(reader, node));
    if (typeof term !== "string" && !isKind(term, "get", "symbol", "import", "super")) continue;
    const reference: Reference = { term, use, line: reader.lineAt((node.property ?? node).span.start) };
    if (pending.in !== undefined) reference.in = pending.in;
    if (pending.qualifier) reference.qualifier = true;
    if (pending.arguments) reference.arguments = pending.arguments;
    if (pending.implicit) reference.implicit = true;
    references.push(reference);
  }
  return references;
}

function markExported({ definitions, exports, hidden }: Reader): void {
  const exported = new Set(
    exports.flatMap(({ term }) => (typeof term === "object" && term[0] === "symbol" ? term[1] : [])),
  );
  for (const [index, definition] of definitions.entries()) {
    const { parent, owner } = definition;
    const holder = definitions[parent ?? (typeof owner === "object" && owner[0] === "symbol" ? owner[1] : -1)];
    const isMember = holder?.exported && !/^(?:function|method|constructor)$/.test(holder.kind) && !hidden.has(index);
    if (exported.has(index) || (isMember && definition.kind !== "function")) definition.exported = true;
    else if (isMember && holder.kind === "module") definition.exported = true;
  }
}

/** Makes the file a component, which is its default export and holds its module-level code and its markup. */
function addComponent(reader: Reader, references: Reference[], text: string): void {
  const { path } = reader.source;
  const name = fileTitle(path);
  const endLine = text.trimEnd().split("\n").length;
  const index = reader.definitions.push({ name, kind: "component", line: 1, endLine, signature: `<${name}>` }) - 1;
  const others = reader.exports.splice(0).filter((binding) => binding.name !== "default");
  reader.exports.push({ name: "default", line: 1, term: ["symbol", index] }, ...others);
  const lookUp = (wanted: string): Term | undefined => {
    const at = reader.definitions.findIndex((each) => each.name === wanted && each.parent === undefined);
    return reader.imports.some((each) => each.name === wanted) ? wanted : at >= 0 ? ["symbol", at] : undefined;
  };
  references.push(...templateReferences(text, extensionOf(path) === ".vue", lookUp));
  for (const reference of references) reference.in ??= index;
}

/** The calls that JSX compiles to, where a file names a runtime of the project's own for it. */
function jsxRuntime(text: string): Reference[] {
  const source = /@jsxImportSource\s+(\.[^\s*]*)/.exec(text.slice(0, 2000))?.[1];
  if (source === undefined) return [];
  return Object.entries({ jsx: "jsx-runtime", jsxDEV: "jsx-dev-runtime" }).map(([name, module]) => ({
    term: ["get", ["import", `${source}/${module}`], name],
    use: "reference",
    line: 1,
  }));
}

/** The symbols of a file's text. */
export async function scriptSymbols(text: string, path: string): Promise<FileSymbols> {
  const isMarkup = MARKUP.test(path);
  const source = await (isMarkup ? parseMarkup : parseSource)(text, path, NO_FRAMEWORKS);
  if ("reason" in source) return { definitions: [], references: [], gap: source.reason };
  const reader = new Reader(source);
  readClauses(reader, (source.items as unknown as Tree[]).flatMap(clausesOf), TOP);
  for (const finish of [...reader.afterwards, ...reader.lastly]) finish();
  const references = referencesOf(reader);
  references.push(...jsxRuntime(text));
  if (isMarkup) addComponent(reader, references, text);
  markExported(reader);
  const { definitions, imports, exports, reexports, callbacks, urls } = reader;
  const isModule =
    isMarkup ||
    imports.length + exports.length + reexports.length > 0 ||
    source.items.some(({ type }) => /^(?:Import|Export)/.test(type));
  const isTyped = /\.[cm]?tsx?$/.test(path) || (isMarkup && /\blang=["']tsx?["']/.test(text));
  const tolerates: FileSymbols["tolerates"] = isTyped ? [] : ["missing", "extra"];
  return {
    definitions,
    references,
    ...compact({ imports, reexports, callbacks, urls, tolerates }),
    ...(isModule && { exports }),
  };
}
