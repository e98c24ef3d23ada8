// Finds declared names by their look. It needs no parser, so it ranks files of every language alike.

const AFTER_KEYWORD =
  /\b(?:function|class|interface|type|enum|struct|trait|def|fn|fun|func(?: \([^)\n]{0,80}\))?|module|model|record|impl) +(\w+)/;
const TOP_LEVEL_VALUE = /^(?:export |pub )?(?:const|let|var|static) (\w+)/;
const CONSTANT = /^([A-Z][A-Z\d_]+) *[:=]/;
const METHOD = /^[ \t]{0,16}(?:public|private|protected|internal|static|async) [^=(\n]{0,80}?\b(\w+)\(/;
const DECLARATION = new RegExp(
  [AFTER_KEYWORD, TOP_LEVEL_VALUE, CONSTANT, METHOD].map(({ source }) => source).join("|"),
  "gm",
);
const HEADING = /^#{1,6} (.+)/gm;

/** The names that a text seems to declare. Those of prose are its headings. */
export function declaredNames(text: string, isProse: boolean): string[] {
  return [...text.matchAll(isProse ? HEADING : DECLARATION)].map((match) => match.slice(1).join(""));
}
