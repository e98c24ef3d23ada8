// What Go runs or reads without a call: `init`, `TestMain`, and the files that `go:embed` names.
import { handlerOf, sends, upToComputed } from "../../analysis/extract/signals.ts";
import { dirOf, joinPath } from "../../base/files/paths.ts";
import { ANY_REST, type Dispatch, EMBEDDED } from "../../model/dispatch.ts";

/** The rows. */
export const dispatch: Dispatch = {
  loading: "package",
  initializers: /^(?:init|TestMain)$/,
  implicit: /^(?:(?:Un)?[mM]arshal(?:JSON|YAML|Text|Binary|XML)|Scan|Value|GoString)$/,
  zeroValues: true,
  signals: [
    // GORM runs a model's hooks.
    handlerOf(/^func \(\w* ?\*?(\w+)\) (?:Before|After)(?:Save|Create|Update|Delete|Find)\(/gm),
    sends(
      EMBEDDED,
      // The signal is on the line of the variable. A pattern that names a folder embeds all that is in it.
      /\/\/go:embed ((?:[^\n]+\n\s*\/\/go:embed )*[^\n]+)\n(?:\s*\/\/[^\n]*\n)*\s*\w/g,
      {
        names: (given, { path }) =>
          (given.replaceAll("//go:embed", "").match(/"[^"]*"|\S+/g) ?? []).flatMap((pattern) => {
            const name = joinPath(dirOf(path), upToComputed(pattern.replace(/^"?(?:all:)?|"$/g, "")));
            return name.endsWith(ANY_REST) ? [name === ANY_REST ? `./${name}` : name] : [name, `${name}/${ANY_REST}`];
          }),
      },
    ),
  ],
};
