// Razor's views, pages and components.

import { blank } from "../../analysis/extract/lines.ts";
import { dottedReferences, type Piece, piecesIn } from "../../analysis/extract/templates.ts";
import { declaredAt } from "../../analysis/extract/terms.ts";
import { baseOf } from "../../base/files/paths.ts";
import { type FileSymbols, type Term, UNKNOWN } from "../../model/symbols.ts";

/** A block to its closing brace on a line of its own, the rest of a statement's line, an expression, or a component's tag. */
const CODE =
  /^@(?:code|functions)?\s*\{([\s\S]{0,20000}?)^\}|(?<![\w@])@(?!using|model|inject|page|namespace)(?:(?:if|foreach|for|while|switch|await|)(\s?[({ ][^\n<]*)|([\w.?]+(?:\([^\n<]*)?))|\s(?:@[\w:-]+)="([^"]*)"|<([A-Z][\w.]*)/dgm;

function typeNamed(written: string): Term {
  const item = /^(?:I?List|IEnumerable|I\w*Collection|IReadOnlyList)<(.+)>$|^(.+)\[\]$/.exec(written);
  if (item) return ["list", typeNamed(item[1] ?? item[2] ?? "")];
  const path = written.replace(/<.*|\?$/, "");
  // The namespaces that `_ViewImports` opens are not known here, so a type that is not found may still be the project's.
  return ["convention", ["instance", path.includes(".") ? declaredAt("", path.split(".")) : path]];
}

/** The symbols of a template. `Model` and what is injected have their declared types, and a component has its class's members. */
export function razorSymbols(source: string, path: string): FileSymbols {
  const text = source.replace(/@\*(?:(?!@\*).)*?\*@/gs, blank);
  const declared = [...text.matchAll(/^@(?:model (\S+)|inject (\S+) (\w+))/gm)];
  const typed = new Map(declared.map(([, model, type = "", name = "Model"]) => [name, typeNamed(model ?? type)]));
  const properties = piecesIn(text, /\basp-(?:validation-)?for="(\w[^"]*)"/dg).map(
    ([code, at]): Piece => [`Model.${code}`, at],
  );
  const types = piecesIn(text, /^@(?:model|inject) (\S+)/dgm);
  const references = dottedReferences(text, [...types, ...piecesIn(text, CODE), ...properties], {
    start(name) {
      const term = typed.get(name);
      return term ? [term, false] : /^[A-Z]/.test(name) && name !== "Model" ? [name, true] : [UNKNOWN, false];
    },
  });
  const opens = [...text.matchAll(/^@using ([\w.]+)/gm)].map(([, name = ""]): Term => ["namespace", name]);
  const own: Term[] = path.endsWith(".razor") ? [["instance", baseOf(path).replace(/\..*/, "")]] : [];
  return { definitions: [], references, opens: [...own, ...opens, ["namespace", ""]] };
}
