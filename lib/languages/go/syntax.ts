// What the grammar of Go does not know.

/** `new(` before anything but a type. */
const NEW_OF_VALUE =
  /(?<![\w.]|func |\) )new\((?!\**(?:\[|map\[|(?:chan|func|struct|interface)\b|[A-Za-z_]\w*(?:\.\w+)?(?:\[[^()\n]*\])?\)))/g;

/** The text with `new(value)` of Go 1.26 as the call of a function that nothing declares. */
export function prepared(text: string): string {
  return text.replace(NEW_OF_VALUE, "n_w(");
}
