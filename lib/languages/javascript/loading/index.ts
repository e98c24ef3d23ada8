// All that a script depends on besides its plain imports. None of it binds a name or runs a module for the evaluator.
import type { Import } from "../../../model/facts.ts";
import type { Scan } from "../scan.ts";
import type { Script } from "../syntax.ts";
import { computedImports } from "./calls.ts";
import { commentImports } from "./comments.ts";
import { impliedImports } from "./free-names.ts";

/** A file's imports with those others after them. */
export function allImports(source: Script, plain: Import[], { free, skipped }: Scan): Import[] {
  return plain.concat(computedImports(source), commentImports(source.text), impliedImports(free, skipped, plain));
}
