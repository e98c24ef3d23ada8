// Offsets to line numbers.

/** Returns the function from a 0-based offset in the text, or in its bytes, to a 1-based line. */
export function lineFinder(source: string | Buffer): (offset: number) => number {
  const breaks: number[] = [];
  const next = (from: number): number =>
    typeof source === "string" ? source.indexOf("\n", from) : source.indexOf(10, from);
  for (let at = next(0); at >= 0; at = next(at + 1)) breaks.push(at);
  return (offset) => {
    let low = 0;
    for (let high = breaks.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((breaks[middle] ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

/** A text as spaces, with its line breaks kept. */
export function blank(text = ""): string {
  return text.replace(/.+/g, (line) => " ".repeat(line.length));
}
