// Finds the whole text of a search as it is, as grep would.

/** How exact a match is that starts or ends inside a word. */
export const IN_A_WORD = 0.3;
const OTHER_CASE = 0.6;
const LONGEST_LITERAL = 500;

/** Returns the function that says how exactly a content has the text, from 0 to 1. Any white space matches any other. */
export function literalFinder(text: string): (content: string) => number {
  if (text.length > LONGEST_LITERAL) return () => 0;
  const source = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
  const bounded = `${/^\w/.test(text) ? "\\b" : ""}${source}${/\w$/.test(text) ? "\\b" : ""}`;
  const [loose, word, exact] = [new RegExp(source, "i"), new RegExp(bounded, "i"), new RegExp(bounded)];
  return (content) => {
    if (!loose.test(content)) return 0;
    return exact.test(content) ? 1 : word.test(content) ? OTHER_CASE : IN_A_WORD;
  };
}
