// A module, a template, an embedded file or a document's link whose file or heading is gone.
import { absentImports, lostImports } from "../files/imports.ts";
import { absentLinks, lostLinks } from "../files/links.ts";
import { absentTemplates, lostTemplates } from "../files/templates.ts";
import type { Rule } from "../finding.ts";

/** The rule. */
export const missingFile: Rule = {
  name: "missing-file",
  severity: "error",
  description: "A module, template, embedded file or Markdown link whose file or heading is gone.",
  ofChange: async (change) =>
    (await Promise.all([lostImports(change), lostTemplates(change), lostLinks(change)])).flat(),
  ofTree: async (tree) => (await Promise.all([absentImports(tree), absentTemplates(tree), absentLinks(tree)])).flat(),
};
