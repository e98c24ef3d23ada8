// How a name shows in the text of a file whose symbols have it. A first answer does not parse the files that lack it.

/** What the text must hold, or undefined if the name can be there with no sign of it. It gets only plain ASCII names. */
export type Spelling = (name: string) => string | RegExp | undefined;

/** The name is written as it is. */
export const exactly: Spelling = (name) => name;

/** Its letters and digits are written in order, in any case, with any punctuation between them. */
export const loosely = (name: string): RegExp => new RegExp(name.match(/[a-z\d]/gi)?.join("[\\W_]*") ?? "", "i");
