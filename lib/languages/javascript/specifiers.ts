// Specifiers for what a file depends on without naming one module. The extractor writes them and the resolver reads them.

/** Each kind's prefix, and what follows it. */
export const SPECIFIER = {
  /** Glob patterns, each on a line of its own. One that starts with `!` excludes. */
  glob: "glob:\n",
  /** A folder, its depth (`*` or `**`) and a regular expression for the paths in it, one a line. */
  context: "context:",
  /** A path that may be a module, and may as well be a folder or something that is made at run time. */
  path: "path:",
  /** A name in an AMD dependency list. */
  amd: "amd:",
  /** A name that nothing in the file declares, which a build tool may import for it. */
  name: "auto:",
  /** The same for a component in a template, in PascalCase. */
  tag: "tag:",
} as const;

/** `pot-card` or `pot_card` as `PotCard`. */
export function pascalCase(name: string): string {
  return name.replace(/(?:^|[-_. ]+)(.)/g, (_, first: string) => first.toUpperCase());
}
