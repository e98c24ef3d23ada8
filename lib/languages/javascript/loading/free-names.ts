// The names that a file uses and does not declare. A build tool such as Nuxt may import them for it.
import type { Node } from "@swc/core";
import { type Import, namePair } from "../../../model/facts.ts";
import { pascalCase, SPECIFIER } from "../specifiers.ts";
import { nodesOf, type Script } from "../syntax.ts";

/** The commonest globals and keywords. Any other is looked up and not found, which costs only space. */
const GLOBALS = new Set(
  `undefined NaN Infinity arguments globalThis window self global document navigator location history console process
  require module exports __dirname __filename Object Array String Number Boolean Symbol BigInt Function Promise Map Set
  WeakMap WeakSet Date RegExp Math JSON Intl Proxy Reflect Error TypeError RangeError URL URLSearchParams Request
  Response Headers FormData Blob File FileReader Buffer ArrayBuffer Uint8Array TextEncoder TextDecoder AbortController
  Event CustomEvent Element HTMLElement Image Worker ResizeObserver IntersectionObserver React Bun Deno fetch crypto
  performance localStorage sessionStorage setTimeout clearTimeout setInterval clearInterval requestAnimationFrame
  cancelAnimationFrame structuredClone parseInt parseFloat isNaN isFinite encodeURIComponent decodeURIComponent
  encodeURI decodeURI atob btoa alert confirm describe it test expect beforeAll beforeEach afterAll afterEach jest vi
  Record Partial Required Readonly Pick Omit Exclude Extract ReturnType Parameters Awaited NonNullable
  true false null in of as new typeof instanceof void this $event`.split(/\s+/),
);

/** Modules that only hand out what would be imported anyway. */
const EXPLICIT = new Map<string, string>([
  ["#imports", SPECIFIER.name],
  ["#components", SPECIFIER.tag],
]);

const TAG = /<([A-Za-z][\w-]*)/g;
const EXPRESSION = /\{\{(.*?)(?:\}\}|$)|\s(?:v-|[:@])[\w:.-]*="([^"]*)"/gs;
const VARIABLE = /'[^'\n]*'|(?<![\w$.])([A-Za-z_$][\w$]*)(?![\w$]|:)/g;
const PLAIN_ELEMENT =
  /^(?:template|script|style|slot|component|div|span|p|a|b|i|em|strong|small|br|hr|h\d|[uod]l|li|d[dt]|img|svg|path|button|input|label|form|select|option|textarea|table|t[rdh]|thead|tbody|header|footer|main|nav|aside|section|article|pre|code|video|audio|canvas|details|summary|dialog|menu|time|link|title)$/;

/** Whether an identifier refers to nothing in its file. swc gives those the first scope number. */
export function isFree(identifier: object): boolean {
  return (identifier as { ctxt?: number }).ctxt === 1;
}

function rowsOf(prefix: string, names: Iterable<string>): Import[] {
  const wanted = [...new Set(names)].filter((name) => prefix === SPECIFIER.tag || !GLOBALS.has(name));
  return wanted.sort().map((name) => [prefix + name, 1, prefix === SPECIFIER.name ? [name] : [], "inline"]);
}

function identifiersIn(items: readonly Node[]): { value: string }[] {
  return nodesOf(items).filter((node) => node.type === "Identifier");
}

/** The imports that may be made for a script. `free` has the names that the scan met, and `skipped` its types. */
export function impliedImports(
  free: ReadonlySet<string>,
  skipped: readonly Node[],
  declared: readonly Import[],
): Import[] {
  const explicit: Import[] = [];
  for (const [specifier, , names] of declared) {
    const prefix = EXPLICIT.get(specifier);
    if (prefix)
      explicit.push(
        ...rowsOf(
          prefix,
          names.map((name) => namePair(name)[0]),
        ),
      );
  }
  const values = [...free].filter((name) => !GLOBALS.has(name));
  if (values.length === 0 && declared.length > 0) return explicit;
  // Types are worth a walk only in a file that looks as if it relies on such imports.
  const relies = declared.length === 0 || values.some((name) => /^[a-z]/.test(name));
  const all = relies ? identifiersIn(skipped).filter(isFree) : [];
  const types = all.map(({ value }) => value).filter((name) => /^(?!HTML|SVG)[A-Z]/.test(name));
  return [...explicit, ...rowsOf(SPECIFIER.name, [...values, ...types])];
}

/** The imports that may be made for a Vue template: its components, and the names that its script does not bind. */
export function templateImports(template: string, script: Script | undefined): Import[] {
  const bound = identifiersIn(script?.items ?? []).filter((each) => "ctxt" in each && !isFree(each));
  const taken = new Set(bound.map(({ value }) => value));
  const markup = template.replace(/<!--.*?(?:-->|$)/gs, "");
  const tags = [...markup.matchAll(TAG)].flatMap(([, tag = ""]) => (PLAIN_ELEMENT.test(tag) ? [] : pascalCase(tag)));
  const names = [...markup.matchAll(EXPRESSION)].flatMap(([, text, attribute]) =>
    [...(text ?? attribute ?? "").matchAll(VARIABLE)].flatMap(([, name]) => name ?? []),
  );
  const unbound = (name: string): boolean => !taken.has(name);
  return [...rowsOf(SPECIFIER.tag, tags.filter(unbound)), ...rowsOf(SPECIFIER.name, names.filter(unbound))];
}
