// The changes of a word's form by which Ruby's frameworks derive one name from another.
import inflector from "pluralize";

/** Changes the last word of a name such as `line_item`. */
function ofLastWord(change: (word: string) => string): (name: string) => string {
  return (name) => name.replace(/[a-z]+$/i, (word) => change(word));
}

/** `line_items` for `line_item`. */
export const pluralize = ofLastWord(inflector.plural);

/** `line_item` for `line_items`. */
export const singularize = ofLastWord(inflector.singular);

/** `Admin::LineItem` for `admin/line_item`. */
export function camelize(name: string): string {
  return name.replace(/(?:^|_|(?<=\/))([a-z\d])/g, (_, first: string) => first.toUpperCase()).replaceAll("/", "::");
}

/** `admin/line_item` for `Admin::LineItem`. */
export function underscore(name: string): string {
  const parted = name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_");
  return parted.replaceAll("::", "/").toLowerCase();
}
