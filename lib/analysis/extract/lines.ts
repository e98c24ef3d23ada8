// Offsets to line numbers.

/** Returns the function from a 0-based offset in the text, or in its bytes, to a 1-based line. */
export function lineFinder(source: string | Buffer): (offset: number) => number {
  const breaks: number[] = [];
  const next = (from: number): number =>
    typeof source === "string" ? source.indexOf("\n", from) : source.indexOf(10, from);
  let ahead = next(0);
  return (offset) => {
    // Lines are found only as far as they are asked for.
    for (; ahead >= 0 && ahead < offset; ahead = next(ahead + 1)) breaks.push(ahead);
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
