// The fence of a Markdown code block.

/** A run of backticks that nothing in the text can close. */
export function fenceFor(text: string): string {
  const runs = text.includes("```") ? (text.match(/`{3,}/g) ?? []) : [];
  return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length), 2) + 1);
}
