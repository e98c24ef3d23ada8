// Symfony's YAML configuration, of which only the environment variables and the parameters that are paths are read.

import { compact, type Facts, type Outline } from "../../model/facts.ts";
import type { Stmt } from "../../model/program.ts";

/** As in `%env(int:PORT)%` and `%env(default:fallback:HOST)%`. */
const REFERENCE = /%env\(((?:[\w.]*:)*)([A-Z][A-Z\d_]*)\)%/g;

/** As in `app.api_prefix: /api`, in the block of parameters. */
const PARAMETERS = /^parameters:.*\n(?:(?:[ #].*)?\n)*/m;
const PARAMETER = /^ +([\w.]+): +['"]?(\/[\w/.-]*)['"]?\s*$/gm;

/** The variables that a file refers to. A parameter named `env(NAME)` in the same file gives one a default. */
export function configFacts(text: string): Facts {
  const env: Outline["env"] = text.split("\n").flatMap((line, at) => {
    const references = line.trimStart().startsWith("#") ? [] : [...line.matchAll(REFERENCE)];
    return references.map(([, processors = "", name = ""]): [string, number, boolean] => [
      name,
      at + 1,
      processors.includes("default:") || text.includes(` env(${name}):`),
    ]);
  });
  const program = [...(PARAMETERS.exec(`${text}\n`)?.[0] ?? "").matchAll(PARAMETER)].map(
    ([, name = "", value = ""]): Stmt => ["let", name, value],
  );
  return { outline: compact({ env }), wiring: {}, program };
}
