// Small projects in which a framework or a language runs code that no call names. In conventions.txt, `=== TITLE => TARGET`
// starts a project and `--- PATH` a file.
import { read } from "../../support/project.ts";

/** Each project's title, target and files. */
export const CONVENTIONS = read(import.meta.dirname, "conventions.txt")
  .split(/^=== /m)
  .slice(1)
  .map((text) => {
    const [head, ...files] = text.split(/^--- /m);
    return [...head.trim().split(" => "), Object.fromEntries(files.map((file) => file.split(/\n(.*)/s)))];
  });
