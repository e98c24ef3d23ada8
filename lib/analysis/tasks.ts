// What the parser processes can be asked.

/** What a parser is asked for: a file's facts for the map, its symbols for the index, its tokens for a diff, or its program. */
export const TASKS = ["facts", "symbols", "tokens", "program"] as const;

/** One of those. */
export type Task = (typeof TASKS)[number];

/** When a request is answered: with the next one that asks for it, now, or now and directly, as `Child.ask` expects. */
export const ANSWER = { later: 0, now: 1, directly: 2 } as const;
