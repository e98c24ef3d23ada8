// A range of a file's lines that fits in one answer to an agent.

/** Which lines are wanted. */
export interface LineRange {
  /** The first line, counted from 1. */
  offset?: number | undefined;
  /** How many lines at most. */
  limit?: number | undefined;
}

/** Some lines of a file. */
export interface Excerpt {
  text: string;
  /** Says which lines these are and how to get the rest; undefined if they are the whole file. */
  note: string | undefined;
}

/** The lines asked for, byte for byte, as far as they fit in `maxCharacters`. Only a line that is over that alone is cut. */
export function excerptOf(content: string, { offset = 1, limit }: LineRange, maxCharacters: number): Excerpt {
  const lines = content.match(/[^\n]*\n|[^\n]+/g) ?? [];
  let text = "";
  let last = offset - 1;
  for (const line of lines.slice(last, limit === undefined ? undefined : last + limit)) {
    if (text !== "" && text.length + line.length > maxCharacters) break;
    text += line;
    last++;
  }
  if (text === content && text.length <= maxCharacters) return { text, note: undefined };
  if (text === "") return { text, note: `there is no line ${offset}: the last is ${lines.length}` };
  const notes = [
    `lines ${offset}-${last} of ${lines.length}`,
    ...(text.length > maxCharacters ? [`cut after ${maxCharacters} characters`] : []),
    ...(last < lines.length ? [`go on with offset ${last + 1}`] : []),
  ];
  return { text: text.slice(0, maxCharacters).toWellFormed(), note: notes.join("; ") };
}
