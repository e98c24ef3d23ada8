// All that a script depends on besides its plain imports. None of it binds a name or runs a module for the evaluator.
import type { Import } from "../../../model/facts.ts";
import type { Script } from "../syntax.ts";
import { computedImports } from "./calls.ts";
import { commentImports } from "./comments.ts";
import { impliedImports, withoutElements } from "./free-names.ts";

/** A file's imports with those others after them. `free` are the names that its code uses and does not declare. */
export function allImports(source: Script, text: string, plain: Import[], free: ReadonlySet<string>): Import[] {
  return [
    ...plain,
    ...computedImports(source, text),
    ...commentImports(text),
    ...impliedImports(source, withoutElements(source, text, free), plain),
  ];
}
